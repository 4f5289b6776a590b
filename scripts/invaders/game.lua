-- A coin only seeds the mix. The game is whatever these flyers then do.

local Field = require "lib.field"

---What every game has, whoever is playing.
---@param fleets Fleets
---@param wave? integer The wave to start at.
local function add_basics(fleets, wave)
  fleets:add("backdrop")
  fleets:add("panels")
  fleets:add("ground")
  fleets:add("bumper", { position = vec(Field.left, space.height / 2), direction = 1 })
  fleets:add("bumper", { position = vec(Field.right, space.height / 2), direction = -1 })
  fleets:add("wave_maker", { wave = wave and wave - 1 })
  fleets:add("bomber")
  fleets:add("saucer_maker")
  fleets:add("score_keeper")
end

---@type Game
return {
  title = "Invaders",
  description = "Hold off 55 marching invaders from behind crumbling shields.",
  size = { 1024, 768 },
  background = "#04040e",
  keys = {
    left = { "left", "a", "pad_left" },
    right = { "right", "d", "pad_right" },
    fire = { "space", "up", "pad_south", "pad_right_trigger" },
    start = { "enter", "num_enter", "pad_south" },
    click = { "mouse_left" },
    erase = { "backspace", "pad_east" },
  },
  labels = {
    left = "Move left",
    right = "Move right",
    fire = "Fire",
    start = "Start",
    click = "Click to start",
    erase = "Erase a letter",
  },
  touch = { stick = { left = "left", right = "right" }, buttons = { "fire" }, tap = "start" },
  start = "title",
  daily = "play",
  coins = {
    ---@param fleets Fleets
    ---@param data? { rank: integer? } The place of the game that has just ended.
    title = function(fleets, data)
      add_basics(fleets)
      fleets:add("cannon_maker", { makes = "demo_cannon" })
      fleets:add("score_board", data)
      fleets:add("title")
    end,
    ---@param fleets Fleets
    ---@param data? { wave: integer? }
    play = function(fleets, data)
      add_basics(fleets, data and data.wave)
      fleets:add("cannon_maker")
      fleets:add("score_board")
    end,
  },
}
