-- A coin only seeds the mix. The game is whatever these flyers then do.

local Soundtrack = require "lib.soundtrack"

---What every game has, whoever is playing.
---@param fleets Fleets
---@param players integer
local function add_basics(fleets, players)
  Soundtrack.new("deluxe"):stop() -- Music goes on across coins.
  fleets:add("star_field", { sky_sun = -2.4 })
  fleets:add("saucer_maker")
  for player = 1, players do
    fleets:add("score_keeper", { player = player })
  end
end

---@param fleets Fleets
---@param players integer
local function add_waves(fleets, players)
  add_basics(fleets, players)
  fleets:add("wave_maker")
  fleets:add("thumper")
end

---@type Game
return {
  title = "Asteroids",
  description = "Split the rocks and dodge the saucers: classic, deluxe or co-op.",
  size = { 1024, 768 },
  wrap = true,
  background = "#020309",
  keys = {
    left = { "left", "a", "pad_left" },
    right = { "right", "d", "pad_right" },
    thrust = { "up", "w", "pad_up", "pad_west", "pad_left_trigger" },
    fire = { "space", "pad_south", "pad_right_trigger" },
    hyperspace = { "down", "s", "pad_east" },
    start = { "enter", "1", "pad_south" },
    start_two = { "2", "pad_north" },
    start_blitz = { "b", "pad_select" },
    erase = { "backspace", "pad_east" },
    title_click = { "mouse_left" },
    co_op_1_left = { "a", "pad1_left" },
    co_op_1_right = { "d", "pad1_right" },
    co_op_1_thrust = { "w", "pad1_up", "pad1_west", "pad1_left_trigger" },
    co_op_1_fire = { "space", "pad1_south", "pad1_right_trigger" },
    co_op_1_hyperspace = { "s", "pad1_east" },
    co_op_2_left = { "left", "pad2_left" },
    co_op_2_right = { "right", "pad2_right" },
    co_op_2_thrust = { "up", "pad2_up", "pad2_west", "pad2_left_trigger" },
    co_op_2_fire = { "slash", "right_shift", "pad2_south", "pad2_right_trigger" },
    co_op_2_hyperspace = { "down", "pad2_east" },
  },
  labels = {
    left = "Turn left",
    right = "Turn right",
    thrust = "Thrust",
    fire = "Fire",
    hyperspace = "Hyperspace or shield",
    start = "Start",
    start_two = "Start for two",
    start_blitz = "Start blitz",
    erase = "Erase a letter",
    title_click = "Click on the title",
    co_op_1_left = "Co-op 1: turn left",
    co_op_1_right = "Co-op 1: turn right",
    co_op_1_thrust = "Co-op 1: thrust",
    co_op_1_fire = "Co-op 1: fire",
    co_op_1_hyperspace = "Co-op 1: hyperspace",
    co_op_2_left = "Co-op 2: turn left",
    co_op_2_right = "Co-op 2: turn right",
    co_op_2_thrust = "Co-op 2: thrust",
    co_op_2_fire = "Co-op 2: fire",
    co_op_2_hyperspace = "Co-op 2: hyperspace",
  },
  start = "slug",
  daily = "quarter",
  coins = {
    slug = function(fleets)
      add_basics(fleets, 1)
      fleets:add("wave_maker")
      fleets:add("game_over", { title_only = true })
    end,
    quarter = function(fleets)
      add_waves(fleets, 1)
      fleets:add("ship_maker")
    end,
    two_player = function(fleets)
      add_waves(fleets, 2)
      fleets:add("ship_maker", { players = 2, title_choice = "two_player" })
    end,
    no_asteroids = function(fleets)
      add_basics(fleets, 1)
      fleets:add("thumper")
      fleets:add("ship_maker", { title_choice = "no_asteroids" })
    end,
    blitz = function(fleets, data)
      local referee = fleets:add("blitz_referee", data)
      add_waves(fleets, referee.players)
    end,
    co_op = function(fleets)
      add_waves(fleets, 1)
      fleets:add("co_op_ship_maker", { title_choice = "co_op" })
      fleets:add("deluxe_impacts")
    end,
    deluxe = function(fleets, data)
      add_basics(fleets, 1)
      fleets:add("deluxe_wave_maker", { wave = data and data.wave and data.wave - 1 })
      fleets:add("deluxe_music")
      fleets:add("ship_maker", { arrival_kind = "deluxe_ship", title_choice = "deluxe" })
      fleets:add("deluxe_impacts")
    end,
  },
}
