-- Keeps the flock at its size, and gives each boid a queen to follow. It also draws the haze that they fly through.
local palette = require "lib.palette"

---@class Hive: Flyer
---@field flock Boid[]
---@field turn integer Counts through the boids, all in the first cycle and then a few in each.
local Hive = {
  layer = -100,
  boids = 2000,
  -- The square pixels that each boid has at the start.
  room = 130,
  -- Each boid looks for the nearest queen this often, so flocks that cross trade members.
  rethink_seconds = 2,
}

---@param fleets Fleets
function Hive:init(fleets)
  self.turn, self.flock = 0, {}
  local middle = vec(space.width, space.height) / 2
  -- A sunflower's spiral spaces them evenly, so the first cycle is no more crowded than the rest.
  for index = 1, self.boids do
    local out = vec.from_angle(index * 2.39996)
    local distance = math.sqrt(90 ^ 2 + index * self.room / math.pi)
    local position = space.wrap(middle + out * vec(1.25, 0.8) * distance)
    self.flock[index] = fleets:add("boid", { position = position, velocity = out:rotated(math.pi / 2) * 120 })
  end
end

---@param dt number
---@param fleets Fleets
function Hive:tick(dt, fleets)
  local leaders = fleets:all("queen")
  if #leaders == 0 then
    leaders = fleets:all("ship")
  end
  local share = self.turn == 0 and 1 or math.min(1, dt / self.rethink_seconds)
  for _ = 1, math.ceil(#self.flock * share) do
    self.turn = self.turn % #self.flock + 1
    if not fleets:has(self.flock[self.turn]) then
      self.flock[self.turn] = self:hatch(fleets)
    end
    self.flock[self.turn].queen = self:nearest(self.flock[self.turn], leaders)
  end
end

---The haze lies under the flock, so the lights of the queens and the ship show on it and no boid is dimmed.
---@param screen Screen
function Hive:draw(screen)
  screen:fill_rect(vec(0, 0), vec(space.width, space.height), palette.haze)
  screen:darken(palette.night)
end

---A new boid flies in from a side.
---@param fleets Fleets
---@return Boid
function Hive:hatch(fleets)
  return fleets:add("boid", { position = vec(0, math.random() * space.height) })
end

---@param boid Boid
---@param leaders Flyer[]
---@return Flyer?
function Hive:nearest(boid, leaders)
  local nearest, least = nil, math.huge
  for _, leader in ipairs(leaders) do
    local distance = leader.wild_distance and leader:wild_distance(boid) or (leader.position - boid.position):length()
    if distance < least then
      nearest, least = leader, distance
    end
  end
  return nearest
end

return Hive
