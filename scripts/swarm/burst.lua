-- Rays that fly apart and fade. It hurts nothing.
local Particles = require "lib.particles"

---@class Burst: Flyer
---@field particles Particles
local Burst = { layer = 1, size = 12, seconds = 0.35, rays = 5, color = "white" }

function Burst:init()
  self.particles = Particles.new()
  self.particles:burst(self.position, {
    count = self.rays,
    angle = math.random() * math.pi,
    speed = 3 * self.size / self.seconds, -- With this half-life, the fastest go about `size` in all.
    half_life = self.seconds / 4,
    seconds = self.seconds,
    color = self.color,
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
function Burst:draw(screen)
  self.particles:draw(screen)
end

return Burst
