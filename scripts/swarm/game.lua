---@param fleets Fleets
---@param boids? integer
---@param mode? string The table that the score goes in, if not the standard one.
local function begin(fleets, boids, mode)
  fleets:add("hive", { boids = boids })
  fleets:add("ship", { direct = store.get("wild_direct") == true })
  fleets:add("wild_nerve")
  fleets:add("wave_maker")
  fleets:add("score_keeper", { mode = mode })
end

---@type Game
return {
  title = "Swarm",
  description = "Hunt the queens of a flock of thousands. Strike from close by to score more.",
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
    wild_down = { "down", "s", "pad_down" },
    wild_fire = { "mouse_left" },
    wild_pulse = { "left_shift", "mouse_right", "pad_left_bumper" },
    wild_aim_left = { "pad_aim_left" },
    wild_aim_right = { "pad_aim_right" },
    wild_aim_up = { "pad_aim_up" },
    wild_aim_down = { "pad_aim_down" },
  },
  labels = {
    left = "Turn or fly left",
    right = "Turn or fly right",
    thrust = "Thrust, or fly up",
    fire = "Fire",
    pulse = "Pulse",
    start = "Start",
    start_horde = "Start the horde",
    erase = "Erase an initial",
    wild_down = "Fly down (direct)",
    wild_fire = "Fire at the mouse",
    wild_pulse = "Pulse (second key)",
    wild_aim_left = "Aim left",
    wild_aim_right = "Aim right",
    wild_aim_up = "Aim up",
    wild_aim_down = "Aim down",
  },
  touch = {
    stick = { left = "left", right = "right", up = "thrust", down = "wild_down" },
    buttons = { "fire", "pulse" },
    tap = "start",
  },
  daily = "play",
  start = "title",
  coins = {
    ---@param fleets Fleets
    ---@param data? { boids: integer }
    title = function(fleets, data)
      fleets:add("hive", { boids = data and data.boids })
      for _, kind in ipairs { "queen", "wild_serpent", "wild_halo" } do
        fleets:add(kind)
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
      begin(fleets, 5000, "horde")
    end,
  },
}
