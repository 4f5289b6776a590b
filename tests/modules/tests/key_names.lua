local key_names = require "lib.key_names"

test("it names the first key of each action", function(t)
  t:equal(key_names("left", "right", "start", "pad_only"), "LEFT/RIGHT/NUM ENTER/NO KEY")
end)

test("it can name the second keys too, where there are any", function(t)
  t:equal({ key_names("fire", { most = 2 }), key_names("start", { most = 2 }) }, { "SPACE or J", "NUM ENTER" })
  t:equal(key_names("up", { most = 9, between = "/" }), "UP/W")
  t:equal(key_names("up", "left", "down", "right", { most = 2, arrows = true }), "ARROWS or W/A/S/D")
end)

test("it names the controls of the device that the player used last", function(t)
  t:equal(key_names("fire", { verb = "PRESS" }), "PRESS SPACE")
  t:device("gamepad")
  t:equal(key_names("pad_only", "start"), "NORTH/NUM ENTER")
  t:device("touch")
  input.touch { stick = { left = "left", right = "right" }, buttons = { { "fire", "Zap" } }, tap = "start" }
  t:equal({ key_names("left", "right"), key_names("left"), key_names("up") }, { "STICK", "STICK LEFT", "NO KEY" })
  t:equal({ key_names("fire", { verb = "PRESS" }), key_names("start", { verb = "PRESS" }) }, { "PRESS ZAP", "TAP" })
end)
