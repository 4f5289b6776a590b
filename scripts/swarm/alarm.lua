-- The start of a wave. Its ring tells the boids it touches, and they pass it on, as far as `reach`.
local palette = require "lib.palette"

---@class Alarm: Flyer
---@field prey? Flyer Makes it a wave of rage against this flyer, not of panic.
local Alarm = {
  within = { boid = 0 },
  layer = 1,
  ring = 24,
  reach = 200,
  speed = 700,
}

function Alarm:init()
  self.radius = 0
end

---@param dt number
function Alarm:move(dt)
  self.radius = math.min(self.ring, self.radius + self.speed * dt)
end

---@param boid Boid
function Alarm:interact_with_boid(boid)
  boid:hear(self)
end

---@param _ number
---@param fleets Fleets
function Alarm:tick(_, fleets)
  if self.radius >= self.ring then
    fleets:remove(self)
  end
end

---@param screen Screen
function Alarm:draw(screen)
  screen:fade(1 - self.radius / self.ring * 0.8)
  screen:circle(self.position, self.radius, self.prey and palette.rage or palette.panic)
end

return Alarm
