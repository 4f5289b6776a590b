-- Draws the red boids near it off the ship, until it burns out.

---@class Decoy: Flyer
---@field age number
local Decoy = { radius = 10, within = { boid = 220 }, layer = 2, seconds = 4, color = "orange" }

function Decoy:init()
  self.position, self.age = self.position or vec(space.width, space.height) / 2, 0
end

---@param boid Boid
function Decoy:interact_with_boid(boid)
  if boid.rage > 0 then
    boid.prey = self
  end
end

---@param dt number
---@param fleets Fleets
function Decoy:tick(dt, fleets)
  self.age = self.age + dt
  if self.age >= self.seconds then
    fleets:remove(self)
    fleets:add("burst", { position = self.position, size = 60, color = self.color })
  end
end

---@param screen Screen
function Decoy:draw(screen)
  local ripple = self.age * 2 % 1
  screen:fill_circle(self.position, self.radius, self.color)
  screen:fade(1 - ripple)
  screen:circle(self.position, self.radius + 50 * ripple, self.color)
end

return Decoy
