-- A coin only seeds the mix. The game is whatever these flyers then do.

---What every game has, whoever is playing.
---@param fleets Fleets
---@param players integer
local function add_basics(fleets, players)
  fleets:add("star_field")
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
  size = { 1024, 768 },
  wrap = true,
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
  },
  start = "slug",
  coins = {
    slug = function(fleets)
      add_basics(fleets, 1)
      fleets:add("wave_maker")
      fleets:add("game_over")
    end,
    quarter = function(fleets)
      add_waves(fleets, 1)
      fleets:add("ship_maker")
    end,
    two_player = function(fleets)
      add_waves(fleets, 2)
      fleets:add("ship_maker", { players = 2 })
    end,
    no_asteroids = function(fleets)
      add_basics(fleets, 1)
      fleets:add("thumper")
      fleets:add("ship_maker")
    end,
    blitz = function(fleets, data)
      local referee = fleets:add("blitz_referee", data)
      add_waves(fleets, referee.players)
    end,
  },
}
