test("with no window the device is the keyboard, whose controls are the keys", function(t)
  t:equal({ input.device(), input.controls("fire") }, { "keyboard", { "space" } })
end)

test("a mistake in the touch controls names its cause", function(t)
  local mistakes = {
    { { buttons = { "fier" } }, 'unknown action "fier"' },
    { { stik = {} }, 'unknown part "stik"' },
    { { stick = { north = "up" } }, 'unknown way "north"' },
    { { buttons = { fire = "Fire" } }, "a list of at most 6" },
    { { buttons = { "up", "up", "up", "up", "up", "up", "up" } }, "a list of at most 6" },
    { { buttons = { { "fire", {} } } }, "a label should be a string" },
    { true, "the controls should be a table" },
  }
  for _, mistake in ipairs(mistakes) do
    local _, message = pcall(input.touch, mistake[1])
    assert(tostring(message):find(mistake[2], 1, true), message)
  end
  t:equal({ pcall(input.touch, false) }, { true })
end)
