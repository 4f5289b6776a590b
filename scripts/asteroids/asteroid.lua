-- A rock. It drifts until something hits it, then splits in two.

local Gunner = require "lib.gunner"
local Random = require "lib.random"
local Rocks = require "lib.rocks"
local Sizes = require "lib.sizes"

---@class Asteroid: Flyer
local Asteroid = {
  size = "large",
  radii = { large = 48, medium = 24, small = 12 },
  points = { large = 20, medium = 50, small = 100 },
  speed = { large = 55, medium = 90, small = 125 },
  speed_spread = 0.4, -- each is up to this share faster or slower
  top_spin = 0.7,
  splits_into = { large = "medium", medium = "small" },
  pieces = 2,
  bang = { large = "bang_large", medium = "bang_medium", small = "bang_small" },
  outlines = { unpack(Rocks.outlines) }, -- drawn for a radius of 10
  color = "#c9d3e0",
  within = { missile = 0, ship = 0, saucer = 0 },
}

function Asteroid:init()
  Sizes.fit(self)
  local speed = Sizes.pick(self, "speed") * Random.between(1 - self.speed_spread, 1 + self.speed_spread)
  self.position = self.position or Random.edge()
  self.velocity = self.velocity or vec.from_angle(Random.angle()) * speed
  self.outline = self.outline or math.random(#self.outlines)
  self.angle = self.angle or Random.angle()
  self.spin = self.spin or Random.between(-self.top_spin, self.top_spin)
end

---@param dt number
function Asteroid:move(dt)
  space.drift(self, dt)
  self.angle = self.angle + self.spin * dt
end

---@param stars StarField
function Asteroid:interact_with_star_field(stars)
  self.sky_sun = stars.sky_sun
end

---@param missile Missile
---@param fleets Fleets
function Asteroid:interact_with_missile(missile, fleets)
  self:explode(fleets, missile)
end

---@param ship Ship
---@param fleets Fleets
function Asteroid:interact_with_ship(ship, fleets)
  self:explode(fleets, ship)
end

---@param saucer Saucer
---@param fleets Fleets
function Asteroid:interact_with_saucer(saucer, fleets)
  self:explode(fleets, saucer)
end

---@param screen Screen
function Asteroid:draw(screen)
  local outline = self.outlines[self.outline] or self.outlines[1]
  if self.sky_sun then
    Rocks.shade(screen, outline, self, self.sky_sun)
  end
  screen:shape(outline, self.position, self.angle, self.radius / 10, self.color)
end

---Lets an edit to `radii` reach the rocks in flight.
function Asteroid:reloaded()
  Sizes.fit(self)
end

---Splits once, however often it is called.
---@param fleets Fleets
---@param cause? Flyer
function Asteroid:explode(fleets, cause)
  -- Before the check below, since the ship's missile may not be the first thing to arrive.
  Gunner.reward(fleets, self, cause, Sizes.pick(self, "points"))
  if not fleets:remove(self) then
    return
  end
  sound.play(Sizes.pick(self, "bang"), self.position)
  fleets:add("explosion", {
    style = "dust",
    position = self.position,
    velocity = self.velocity,
    spread = self.radius,
    color = self.color,
  })
  local smaller = self.splits_into[self.size]
  for _ = 1, smaller and self.pieces or 0 do
    fleets:add(self.kind, { size = smaller, position = self.position })
  end
end

return Asteroid
