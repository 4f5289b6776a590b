local level = require "lib.level"

---@type Game
return {
  title = "Caverns",
  size = { 1024, 768 },
  wrap = false,
  background = "#020308",
  keys = {
    left = { "left", "a", "pad_left" },
    right = { "right", "d", "pad_right" },
    up = { "up", "w", "pad_up" },
    down = { "down", "s", "pad_down" },
    fire = { "space", "j", "pad_south", "pad_right_trigger" },
    flare = { "x", "k", "pad_east", "pad_left_trigger" },
    map = { "m", "tab", "pad_north", "pad_select" },
    start = { "enter", "pad_south" },
    erase = { "backspace", "pad_east" },
  },
  start = "title",
  coins = {
    title = function(fleets)
      fleets:add("title")
    end,
    descend = function(fleets, data)
      level.seed(fleets, data)
    end,
  },
}
