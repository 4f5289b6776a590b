-- Taps each action in a cycle of its own.
return function(t, ...)
  for _, action in ipairs { ... } do
    t:press(action)
    t:step()
  end
end
