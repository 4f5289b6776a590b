---@param fleets Fleets
---@param boids? integer
local function begin(fleets, boids)
  fleets:add("hive", { boids = boids })
  fleets:add("ship")
  fleets:add("wave_maker")
  fleets:add("score_keeper")
end

---@type Game
return {
  title = "Swarm",
  size = { 1280, 800 },
  wrap = true,
  background = "#03040c",
  keys = {
    left = { "left", "a", "pad_left" },
    right = { "right", "d", "pad_right" },
    thrust = { "up", "w", "pad_up", "pad_right_trigger" },
    fire = { "space", "pad_south" },
    pulse = { "down", "s", "pad_east", "pad_left_trigger" },
    start = { "enter", "num_enter", "pad_south" },
    start_horde = { "h", "pad_north" },
    erase = { "backspace", "pad_east" },
  },
  start = "title",
  coins = {
    ---@param fleets Fleets
    ---@param data? { boids: integer }
    title = function(fleets, data)
      fleets:add("hive", { boids = data and data.boids })
      for _ = 1, 3 do
        fleets:add("queen")
      end
      fleets:add("hawk")
      fleets:add("title")
    end,
    ---@param fleets Fleets
    ---@param data? { boids: integer }
    play = function(fleets, data)
      begin(fleets, data and data.boids)
    end,
    ---@param fleets Fleets
    horde = function(fleets)
      begin(fleets, 5000)
    end,
  },
}
