-- A star that pulls on ships, shots and rocks, and burns what touches it.

local Color = require "lib.color"

---@class Sun: Flyer
local Sun = {
  radius = 34,
  -- The pull weakens with the distance, and not with its square, so this one speed keeps a circle of any size.
  orbit_speed = 125,
  missile_pull = 2.5, -- missiles are fast, so they need this many times more to bend
  swell = 0, -- pixels that it has grown by
  color = "#ffb347",
  swollen_color = "#ff4a2e",
  layer = -2,
}

-- A tongue of flame that starts at 0 and points right, 1 long.
local FLARE = shape { { 0, -0.34 }, { 0.45, -0.1 }, { 1, 0.06 }, { 0.4, 0.16 }, { 0, 0.34 } }
local FLARES = 16

function Sun:init()
  self.position = self.position or vec(space.width / 2, space.height / 2)
  self.age = 0
end

---@param ship Ship
---@param fleets Fleets
function Sun:interact_with_ship(ship, fleets)
  if self:attract(ship, 1) then
    -- With no cause, neither a shield nor a new ship's safety helps.
    ship:explode(fleets)
  end
end

---@param missile Missile
---@param fleets Fleets
function Sun:interact_with_missile(missile, fleets)
  if self:attract(missile, self.missile_pull) then
    missile:explode(fleets, self)
  end
end

---@param asteroid Asteroid
---@param fleets Fleets
function Sun:interact_with_asteroid(asteroid, fleets)
  if self:attract(asteroid, 1) and fleets:remove(asteroid) then
    fleets:add("explosion", { position = asteroid.position, spread = asteroid.radius, color = self.color })
    sound.play("bang_small", asteroid.position)
  end
end

---@param dt number
---@param fleets Fleets
function Sun:tick(dt, fleets)
  self.age = self.age + dt
  for _, rock in ipairs(fleets:all("asteroid")) do
    rock.sky_sun = (self.position - rock.position):angle()
  end
end

---@param screen Screen
function Sun:draw(screen)
  local at, radius = self.position, self.radius + self.swell
  local color = Color.mix(self.color, self.swollen_color, self.swell / 90)
  screen:fade(0.035)
  for halo = 1, 7 do
    screen:fill_circle(at, radius + 2.2 * halo * (halo + 2), color)
  end
  -- Rings fall inwards, to show the pull.
  for ring = 0, 2 do
    local height = 1 - (self.age / 6 + ring / 3) % 1
    screen:fade(0.3 * height * (1 - height))
    screen:circle(at, radius + 300 * math.sqrt(height), color)
  end
  screen:fade(0.55)
  for flare = 1, FLARES do
    local angle = flare / FLARES * 2 * math.pi + self.age * (flare % 2 == 0 and 0.15 or -0.11)
    local length = (16 + radius * 0.12) * (1 + 0.45 * math.sin(self.age * (1.5 + flare % 5 * 0.6) + flare * 2.4))
    screen:fill_shape(FLARE, at + vec.from_angle(angle) * (radius - 3), angle, length, color)
  end
  screen:fade()
  screen:fill_circle(at, radius, color)
  screen:fade(0.3)
  for layer = 1, 5 do
    screen:fill_circle(at, radius * (1.04 - 0.11 * layer), "#fffbe0")
  end
  screen:fade()
  screen:circle(at, radius, "#fff3c4")
end

---The acceleration that it gives to a ship at a place.
---@param at Vec
---@return Vec
function Sun:gravity(at)
  local inward = self.position - at
  return inward * (self.orbit_speed ^ 2 / math.max(inward:dot(inward), self.radius ^ 2))
end

---The place and the velocity of something that circles it, clockwise.
---@param angle number
---@param height number From its middle.
---@return Vec position
---@return Vec velocity
function Sun:orbit(angle, height)
  return self.position + vec.from_angle(angle) * height, vec.from_angle(angle + math.pi / 2) * self.orbit_speed
end

---@param other Ship|Missile|Asteroid
---@param strength number
---@return boolean touches
function Sun:attract(other, strength)
  other.velocity = other.velocity + self:gravity(other.position) * (strength * space.dt)
  return (other.position - self.position):length() < self.radius + self.swell + other.radius / 2
end

return Sun
