-- Points at a text that is on the screen, or at a place, and clicks.
return function(t, where, action)
  t:step()
  local at = type(where) == "table" and where or nil
  for _, figure in ipairs(t:drawn()) do
    at = at or figure.text == where and figure.at + vec(4, 4) or nil
  end
  t:ok(at, "it is not on the screen")
  t:point(at)
  t:press(action or "club_click")
  t:step()
end
