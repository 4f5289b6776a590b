local level = require "lib.level"

---@type Game
return {
  title = "Caverns",
  description = "Gather crystals in five generated caves, while your drone draws the guards.",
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
    click = { "mouse_left" },
    erase = { "backspace", "pad_east" },
  },
  labels = {
    left = "Fly left",
    right = "Fly right",
    up = "Fly up",
    down = "Fly down",
    fire = "Fire",
    flare = "Drone's flare",
    map = "Large map (hold)",
    start = "Start",
    click = "Click to start",
    erase = "Erase an initial",
  },
  touch = {
    stick = { left = "left", right = "right", up = "up", down = "down" },
    buttons = { "fire", { "flare", "Flare" }, { "map", "Map" } },
    tap = "start",
  },
  daily = "descend",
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
