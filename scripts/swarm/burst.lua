-- Rays that fly apart and fade. It hurts nothing.
local Particles = require "lib.particles"

---@class Burst: Flyer
---@field age number
---@field angle number
---@field wild_particles Particles
local Burst = { layer = 1, size = 12, seconds = 0.35, rays = 5, color = "white" }

function Burst:init()
  self.age, self.angle, self.wild_particles = 0, math.random() * math.pi, Particles.new()
  self.wild_particles:burst(self.position, {
    count = self.rays,
    angle = self.angle,
    speed = 3 * self.size / self.seconds, -- With this half-life, the fastest go about `size` in all.
    half_life = self.seconds / 4,
    seconds = self.seconds,
    color = self.color,
  })
end

---@param dt number
---@param fleets Fleets
function Burst:tick(dt, fleets)
  self.age = self.age + dt
  if self.wild_particles:tick(dt) then
    fleets:remove(self)
  end
end

---@param screen Screen
function Burst:draw(screen)
  self.wild_particles:draw(screen)
end

return Burst
