-- A flying saucer. It zigzags across once, shooting.

local Art = require "lib.art"
local Gunner = require "lib.gunner"
local Random = require "lib.random"
local Sizes = require "lib.sizes"
local Timer = require "lib.timer"

---@class Saucer: Flyer
local Saucer = {
  size = "large",
  direction = 1, -- 1 crosses to the right, -1 to the left
  radii = { large = 20, small = 10 },
  points = { large = 200, small = 1000 },
  aim_chance = { large = 1 / 4, small = 1 },
  aim_error = 0, -- an aimed shot strays by up to this angle; its maker gives it some
  aim_slowness = 1, -- times `fire_interval`; its maker makes early ones slower
  siren = { large = "saucer_large", small = "saucer_small" },
  speed = 150,
  climb_speed = 110,
  courses = { 0, 0, -1, 1 }, -- level, level, up, down
  course_time = 1,
  fire_interval = 0.6,
  max_missiles = 2,
  attract_volume = 0.15,
  color = "#ff8a70",
  layer = 1,
  within = { asteroid = 0, ship = 0, missile = 0 },
}

-- Drawn for a radius of 10.
Saucer.outlines = {
  shape { { -12, 1 }, { -5, -2.5 }, { 5, -2.5 }, { 12, 1 }, { 5.5, 5.5 }, { -5.5, 5.5 } },
  shape { { -4.5, -2.5 }, { -3.5, -5.5 }, { -1.5, -7 }, { 1.5, -7 }, { 3.5, -5.5 }, { 4.5, -2.5 }, open = true },
  shape { { -12, 1 }, { 12, 1 }, open = true },
}

function Saucer:init()
  Sizes.fit(self)
  self.velocity = self.velocity or vec(self.direction * self.speed, 0)
  self.position = self.position or vec(self.velocity.x < 0 and space.width or 0, Random.place(80).y)
  self.course_timer = Timer.new(self.course_time)
  self.fire_timer = Timer.new(self.fire_interval)
end

---@param dt number
---@param fleets Fleets
function Saucer:move(dt, fleets)
  local x = self.position.x + self.velocity.x * dt
  if (x < 0 and self.velocity.x < 0) or (x >= space.width and self.velocity.x > 0) then
    fleets:remove(self)
  else
    space.drift(self, dt)
  end
end

---@param asteroid Asteroid
---@param fleets Fleets
function Saucer:interact_with_asteroid(asteroid, fleets)
  self:explode(fleets, asteroid)
end

---@param ship Ship
---@param fleets Fleets
function Saucer:interact_with_ship(ship, fleets)
  self:explode(fleets, ship)
end

---@param missile Missile
---@param fleets Fleets
function Saucer:interact_with_missile(missile, fleets)
  self:explode(fleets, missile)
end

---Shoots here because by `tick` an older ship may have jumped, and a younger one not.
---@param fleets Fleets
function Saucer:end_interactions(fleets)
  if self.fire_timer:every(space.dt, self.fire_interval * self.aim_slowness) then
    self:fire(fleets)
  end
end

---@param dt number
---@param fleets Fleets
function Saucer:tick(dt, fleets)
  if self.course_timer:every(dt, self.course_time) then
    self.velocity = vec(self.velocity.x, self.courses[math.random(#self.courses)] * self.climb_speed)
  end
  sound.sustain(Sizes.pick(self, "siren"), self.position, self:volume(fleets))
end

---@param screen Screen
function Saucer:draw(screen)
  -- It fades in and out at the sides, where half of it would show at the other.
  local from_side = math.min(self.position.x, space.width - self.position.x)
  screen:fade(math.max(0.2, math.min(1, from_side / (2 * self.radius))))
  for _, outline in ipairs(self.outlines) do
    screen:fill_shape(outline, self.position, 0, self.radius / 10, Art.hull)
  end
  for _, outline in ipairs(self.outlines) do
    screen:shape(outline, self.position, 0, self.radius / 10, self.color)
  end
  screen:fade()
end

---Lets an edit to `radii` reach a saucer in flight.
function Saucer:reloaded()
  Sizes.fit(self)
end

---@param fleets Fleets
---@return Missile? missile Nil when `max_missiles` are in flight.
function Saucer:fire(fleets)
  if Gunner.in_flight(fleets, "saucer") >= self.max_missiles then
    return nil
  end
  sound.play("shot", self.position, 0.6 * self:volume(fleets), 0.7)
  local ship = Gunner.nearest_ship(fleets, self.position)
  if ship and math.random() < Sizes.pick(self, "aim_chance") then
    local missile = fleets:add("missile", { owner = "saucer", shooter = self, target = ship })
    missile.velocity = missile.velocity:rotated(Random.between(-self.aim_error, self.aim_error))
    return missile
  end
  return fleets:add("missile", { owner = "saucer", shooter = self, angle = Random.angle() })
end

---It keeps its voice down while nobody is playing.
---@param fleets Fleets
---@return number
function Saucer:volume(fleets)
  return fleets:count("game_over") > 0 and self.attract_volume or 1
end

---@param fleets Fleets
---@param cause? Flyer
function Saucer:explode(fleets, cause)
  Gunner.reward(fleets, self, cause, Sizes.pick(self, "points"))
  -- A flag of its own, because one that is hit as it leaves has already been removed.
  if self.wrecked then
    return
  end
  self.wrecked = true
  fleets:remove(self)
  sound.play("bang_medium", self.position)
  fleets:add("explosion", {
    style = "saucer",
    position = self.position,
    velocity = self.velocity,
    spread = self.radius,
    color = self.color,
  })
end

return Saucer
