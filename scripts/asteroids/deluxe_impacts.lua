-- Gives every explosion weight, with sparks, a shock ring and a shake of the screen, and gives engines a trail.

local Particles = require "lib.particles"
local Shake = require "lib.shake"

---@class DeluxeImpacts: Flyer
local Impacts = {
  shake_per_pixel = 0.11, -- of an explosion's `spread`
  ship_spread = 110, -- a wreck counts as this large
  exhaust_colors = { "#ff9b3d", "#ffc857" },
  layer = 1,
}

function Impacts:init()
  self.sparks, self.shake = Particles.new(), Shake.new()
end

---@param explosion Explosion
function Impacts:interact_with_explosion(explosion)
  local spread = explosion.style == "ship" and self.ship_spread or explosion.spread
  self.shake:add(spread * self.shake_per_pixel)
  self.sparks:burst(explosion.position, {
    count = 6 + spread // 3,
    speed = 260 + 4 * spread,
    seconds = 0.35 + spread / 160,
    color = { explosion.color, "#ffe9b8" },
    ring = 20 + 1.6 * spread,
  })
end

---@param ship Ship
function Impacts:interact_with_ship(ship)
  if ship.thrusting then
    self.sparks:burst(ship.position - vec.from_angle(ship.angle) * ship.radius, {
      count = 2,
      figure = "dot",
      size = 1.2,
      angle = ship.angle + math.pi,
      arc = 0.6,
      speed = 260,
      velocity = ship.velocity,
      color = self.exhaust_colors,
    })
  end
end

---@param dt number
function Impacts:tick(dt)
  self.sparks:tick(dt)
  if self.shake.pixels > 0 then
    self.shake:tick(dt)
    space.look(vec(space.width, space.height) / 2 + self.shake:offset())
  end
end

---@param screen Screen
function Impacts:draw(screen)
  self.sparks:draw(screen)
end

return Impacts
