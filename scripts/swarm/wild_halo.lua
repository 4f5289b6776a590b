-- A slow queen whose flock races round her in a hollow ring, which swells and shrinks. Inside it she has no cover.
local circuit = require "lib.circuit"

---@class Halo: Queen
---@field ring number Its radius now.
local Halo = {
  extends = "queen",
  speed = 26,
  margin = 250,
  scream_ring = 260,
  scream_reach = 260,
  color = "#ffa94d",
  wings = shape {
    { 14, 9 },
    { 9, 23 },
    { -9, 23 },
    { -4, 9 },
    { -22, 0 },
    { -4, -9 },
    { -9, -23 },
    { 9, -23 },
    { 14, -9 },
  },
  hint = "the halo hides in a ring: fly inside it",
  mean_ring = 185,
  swell = 45,
  breath_seconds = 7,
}

---@param fleets Fleets
function Halo:init(fleets)
  Halo.super.init(self, fleets)
  self.ring = self.mean_ring
end

---@param dt number
---@param fleets Fleets
function Halo:move(dt, fleets)
  Halo.super.move(self, dt, fleets)
  self.ring = self.mean_ring + self.swell * math.sin(self.age * 2 * math.pi / self.breath_seconds)
end

---@param boid Boid
---@return number x
---@return number y
function Halo:wild_lead(boid)
  local here, there = boid.position, self.position
  return circuit(boid, there.x - here.x, there.y - here.y, self.ring, self.spin)
end

---Measured from part of the way out to the ring, or a queen who passed by would take all of that side.
---@param boid Boid
---@return number
function Halo:wild_distance(boid)
  return (self.position - boid.position):length() - 0.3 * self.ring
end

return Halo
