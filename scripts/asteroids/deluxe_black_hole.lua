-- A well that bends shots and swallows ships. It circles the centre, and closes when the wave is cleared.

local Ease = require "lib.ease"

---@class DeluxeBlackHole: Flyer
local BlackHole = {
  radius = 18,
  pull = 16000, -- the acceleration, times the distance
  missile_pull = 6, -- missiles are fast, so they need this many times more to bend
  orbit = vec(380, 290),
  orbit_rate = 0.07, -- radians a second
  opening_time = 3,
  color = "#b48cff",
  layer = -1,
  within = { ship = 200, missile = 200 },
}

local ARM = { open = true }
for step = 0, 20 do
  ARM[step + 1] = vec.from_angle(-step * 0.2) * 1.085 ^ step
end
local SPIRAL = shape(ARM)

function BlackHole:init()
  self.phase = self.position and (self.position - vec(space.width, space.height) / 2):angle() or 0
  self.openness = self.openness or 0
  self:move(0)
end

---@param dt number
function BlackHole:move(dt)
  self.phase = self.phase + self.orbit_rate * dt
  self.position = vec(space.width, space.height) / 2 + vec.from_angle(self.phase) * self.orbit
end

---@param ship Ship
---@param fleets Fleets
function BlackHole:interact_with_ship(ship, fleets)
  self:attract(fleets, ship, self.pull)
end

---@param missile Missile
---@param fleets Fleets
function BlackHole:interact_with_missile(missile, fleets)
  self:attract(fleets, missile, self.pull * self.missile_pull)
end

---@param dt number
---@param fleets Fleets
function BlackHole:tick(dt, fleets)
  self.closing = self.closing or fleets:count("asteroid") == 0
  self.openness = Ease.approach(self.openness, self.closing and 0 or 1, dt / self.opening_time)
  if self.openness == 0 then
    fleets:remove(self)
  end
end

---@param screen Screen
function BlackHole:draw(screen)
  local radius = self.radius * Ease.out_cubic(self.openness)
  for arm = 1, 8 do
    screen:fade(arm % 2 == 0 and 0.7 or 0.3)
    screen:shape(SPIRAL, self.position, self.phase * 30 + arm * math.pi / 4, radius, self.color)
  end
  screen:fade()
  screen:fill_circle(self.position, radius, "black")
  screen:circle(self.position, radius, "#f0e6ff")
end

---@param fleets Fleets
---@param other Ship|Missile
---@param pull number
function BlackHole:attract(fleets, other, pull)
  local inward = space.offset(other.position, self.position)
  if inward:length() > self.radius then
    other.velocity = other.velocity + inward:normalized() * (self.openness * pull / inward:length() * space.dt)
  elseif self.openness == 1 then
    other:explode(fleets, self)
  end
end

return BlackHole
