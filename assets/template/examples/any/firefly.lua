-- A firefly that wanders over the game, trailing sparks. Change something, and save while the game runs.

local Particles = require "lib.particles"

---@class Firefly: Flyer
local Firefly = {
  color = "springgreen",
  pace = 0.5,
  resident = true, -- one joins every game
  layer = 100, -- it is drawn over flyers with a lower layer
}

function Firefly:init()
  self.age, self.trail = 0, Particles.new()
  self:move(0)
end

---@param dt number
function Firefly:move(dt)
  self.age = self.age + self.pace * dt
  local wander = vec(math.sin(self.age), math.sin(self.age * 1.7))
  self.position = vec(space.width, space.height) * (vec(0.5, 0.5) + wander * 0.4)
end

---@param dt number
function Firefly:tick(dt)
  self.trail:burst(self.position, { count = 1, speed = 60, figure = "dot", size = 1.5, color = self.color })
  self.trail:tick(dt)
end

---@param screen Screen
function Firefly:draw(screen)
  screen:camera() -- the bare view, wherever the game is looking
  self.trail:draw(screen)
  screen:fill_circle(self.position, 5, self.color)
end

return Firefly
