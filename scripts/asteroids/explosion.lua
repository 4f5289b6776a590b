-- A flash that replaces itself with fragments. Its `style` says which.

local Random = require "lib.random"

---@class Explosion: Flyer
local Explosion = {
  style = "dust",
  spread = 16, -- the radius of what blew up
  momentum = 0.35, -- the share of its `velocity` that the fragments keep
  color = "#c9d3e0",
  layer = 1,
}

local SPECK = shape { { -0.8, 0 }, { 0.8, 0 }, open = true }
local CHIP = shape { { 2.6, 0 }, { -1.4, 2 }, { -1.8, -1.6 } }
local SPAR = shape { { -11, 0 }, { 11, 0 }, open = true }
local FIN = shape { { 9, -3 }, { -5, 3 }, { -2, -4 }, open = true }
local PLATE = shape { { -6, 2 }, { -3, -2 }, { 3, -2 }, { 6, 2 } }
local DOME = shape { { -6, 3 }, { -4, -2 }, { 0, -4 }, { 4, -2 }, { 6, 3 }, open = true }

-- A style is a list of sprays. `per_pixel` adds to `count` for each pixel of `spread`.
Explosion.styles = {
  dust = {
    { outlines = { CHIP, SPECK }, count = 3, per_pixel = 0.125, speed = 250, half_life = 0.2, spark = "#ffe9b8" },
  },
  ship = {
    { outlines = { SPAR, FIN }, count = 5, speed = 55, half_life = 2 },
    { outlines = { SPECK }, count = 16, speed = 420, half_life = 0.22, spark = "#ffffff" },
  },
  saucer = {
    { outlines = { DOME, PLATE, PLATE, PLATE }, count = 4, per_pixel = 0.1, speed = 110, half_life = 0.8 },
    { outlines = { SPECK }, count = 10, speed = 340, half_life = 0.2, spark = "#ffc857" },
  },
}

function Explosion:init()
  if not self.styles[self.style] then
    error(("explosion has no style %q; the built-in ones are dust, ship and saucer"):format(tostring(self.style)))
  end
  self.position = self.position or vec(space.width / 2, space.height / 2)
  self.velocity = self.velocity or vec(0, 0)
end

---@param _dt number
---@param fleets Fleets
function Explosion:tick(_dt, fleets)
  fleets:remove(self)
  for _, spray in ipairs(self.styles[self.style]) do
    self:scatter(fleets, spray)
  end
end

---@param screen Screen
function Explosion:draw(screen)
  screen:circle(self.position, self.spread * 0.8, "#ffffffa0")
end

---Throws one spray's fragments, roughly evenly round the circle.
---@param fleets Fleets
---@param spray table
function Explosion:scatter(fleets, spray)
  local count = spray.count + math.floor((spray.per_pixel or 0) * self.spread)
  local first = Random.angle()
  for index = 1, count do
    local heading = vec.from_angle(first + (index + math.random()) / count * 2 * math.pi)
    fleets:add("fragment", {
      style = self.style,
      position = space.wrap(self.position + heading * (self.spread * Random.between(0.2, 0.7))),
      velocity = self.velocity * self.momentum + heading * (spray.speed * Random.between(0.35, 1)),
      outline = spray.outlines[(index - 1) % #spray.outlines + 1],
      half_life = spray.half_life,
      spark = spray.spark,
      color = self.color,
    })
  end
end

return Explosion
