-- A coin only seeds the mix. The game is whatever these flyers then do.

local Soundtrack = require "lib.soundtrack"

-- Mods and saved keys may name a player's action in the way of `co_op_2_fire`.
local renamed = {}
for player = 1, 2 do
  for _, action in ipairs { "left", "right", "thrust", "fire", "hyperspace" } do
    renamed[("co_op_%d_%s"):format(player, action)] = player .. ":" .. action
  end
end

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

---@param last_label string What the button for `hyperspace` does.
---@return TouchControls
local function touch_controls(last_label)
  return {
    stick = { left = "left", right = "right", up = "thrust" },
    buttons = { "fire", "thrust", { "hyperspace", last_label } },
    tap = "start",
  }
end

local touch = touch_controls("Hyperspace") --[[@as TouchSetting]]
touch.coins = { deluxe = touch_controls("Shield"), duel = touch_controls("Shield") }

---@type Game
return {
  title = "Asteroids",
  description = "Split the rocks and dodge the saucers: classic, deluxe, co-op or a duel.",
  size = { 1024, 768 },
  wrap = true,
  background = "#020309",
  players = 4,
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
  },
  player_keys = {
    [2] = { left = "left", right = "right", thrust = "up", fire = { "slash", "right_shift" }, hyperspace = "down" },
  },
  renamed = renamed,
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
  },
  touch = touch,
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
    duel = function(fleets, data)
      fleets:add("star_field")
      fleets:add("sun")
      fleets:add("duel_referee", data).coin = { name = "duel", data = data or {} }
      fleets:add("duel_board")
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
