-- A drifting hexagon. Shot, it breaks into three diamonds that chase the ship, and each of those into two darts.
-- It extends the asteroid, so everything that hits a rock hits it, and the next wave waits for it.

local Art = require "lib.art"
local Ease = require "lib.ease"
local Gunner = require "lib.gunner"
local Sizes = require "lib.sizes"

---@class DeluxeHunter: Asteroid
local Hunter = {
  extends = "asteroid",
  radii = { large = 28, medium = 16, small = 11 },
  points = { large = 50, medium = 100, small = 200 },
  speed = { large = 45, medium = 80, small = 115 },
  speed_spread = 0.15,
  turn_rate = { large = 0, medium = 0.9, small = 1.2 }, -- radians a second
  piece_counts = { large = 3, medium = 2, small = 0 },
  color = "#ff7ad9",
}

-- Drawn for a radius of 10, pointing right.
-- stylua: ignore
local HULLS = {
  large = shape { { 10, 0 }, { 5, 8.7 }, { -5, 8.7 }, { -10, 0 }, { -5, -8.7 }, { 5, -8.7 } },
  medium = shape { { 13, 0 }, { 0, 7.5 }, { -13, 0 }, { 0, -7.5 } },
  small = shape { { 13, 0 }, { -9, 8 }, { -4, 0 }, { -9, -8 } },
}

---@param fleets Fleets
function Hunter:init(fleets)
  Hunter.super.init(self, fleets)
  self.pieces = Sizes.pick(self, "piece_counts")
end

---@param dt number
---@param fleets Fleets
function Hunter:move(dt, fleets)
  Hunter.super.move(self, dt, fleets)
  local most = Sizes.pick(self, "turn_rate") * dt
  if most == 0 then
    return
  end
  local ship = Gunner.nearest_ship(fleets, self.position)
  if ship then
    local wanted = space.offset(self.position, ship.position):angle()
    local off = (wanted - self.velocity:angle() + math.pi) % (2 * math.pi) - math.pi
    self.velocity = self.velocity:rotated(Ease.clamp(off, -most, most))
  end
  self.angle = self.velocity:angle()
end

---@param screen Screen
function Hunter:draw(screen)
  local hull, at = HULLS[self.size], self.position
  screen:fill_shape(hull, at, self.angle, self.radius / 10, Art.hull)
  screen:shape(hull, at, self.angle, self.radius / 10, self.color)
  for spoke = 1, self.size == "large" and 3 or 0 do
    screen:line(at, at + vec.from_angle(self.angle + spoke * 2 * math.pi / 3) * self.radius, self.color)
  end
  screen:fill_circle(at, 2.5, Art.bright)
end

return Hunter
