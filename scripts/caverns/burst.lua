-- Sparks that fly apart and fade, with a shock `ring` if asked. They hurt nothing.
local Particles = require "lib.particles"

---@class CavernBurst: Body
---@field particles Particles
---@field ring boolean?
local Burst = { extends = "body", layer = 4, paint_reach = 200, size = 30, life = 0.25, most_sparks = 22 }

---@param fleets Fleets
function Burst:init(fleets)
  Burst.super.init(self, fleets)
  self:settle(fleets)
  self.particles = Particles.new()
  self.particles:burst(self.position, {
    count = math.min(self.most_sparks, 2 + self.size // 5),
    speed = 3 * self.size / self.life, -- With this half-life, the fastest go about `size` in all.
    half_life = self.life / 4,
    seconds = self.life,
    color = self.color,
    ring = self.ring and self.size * 0.8 or 0,
  })
end

---@param dt number
---@param fleets Fleets
function Burst:tick(dt, fleets)
  if self.particles:tick(dt) then
    fleets:remove(self)
  end
end

---@param screen Screen
function Burst:paint(screen)
  self.particles:draw(screen)
  screen:fade(1 - self.age / self.life)
  screen:light(self.position, math.min(self.paint_reach, 40 + 2 * self.size), self.color)
end

return Burst
