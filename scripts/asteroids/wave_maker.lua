-- Sends in more rocks when it sees none.

local Random = require "lib.random"
local Timer = require "lib.timer"

---@class WaveMaker: Flyer
local WaveMaker = {
  delay = 2,
  counts = { 4, 6, 8, 10, 11 }, -- the last one repeats
  clearance = 220, -- from the ship to the centre of a new rock
  tries = 50,
}

function WaveMaker:init()
  self.wave = self.wave or 0
  self.timer = Timer.new(self.delay)
  self.ship_places = {}
end

function WaveMaker:begin_interactions()
  self.saw_asteroid = false
  self.ship_places = {}
end

function WaveMaker:interact_with_asteroid()
  self.saw_asteroid = true
end

---@param ship Ship
function WaveMaker:interact_with_ship(ship)
  table.insert(self.ship_places, ship.position)
end

---@param dt number
---@param fleets Fleets
function WaveMaker:tick(dt, fleets)
  if self.saw_asteroid then
    self.timer:reset()
  elseif self.timer:every(dt, self.delay) then
    self:send_wave(fleets)
  end
end

---@param fleets Fleets
function WaveMaker:send_wave(fleets)
  self.wave = self.wave + 1
  for _ = 1, self.counts[math.min(self.wave, #self.counts)] do
    fleets:add("asteroid", { size = "large", position = self:clear_place() })
  end
end

---A place on the edge, away from every ship.
---@return Vec
function WaveMaker:clear_place()
  local place = Random.edge()
  for _ = 1, self.tries do
    local clear = true
    for _, ship_at in ipairs(self.ship_places) do
      clear = clear and space.distance(place, ship_at) >= self.clearance
    end
    if clear then
      break
    end
    place = Random.edge()
  end
  return place
end

return WaveMaker
