-- A queen who stalks the ship, behind a long wall of her flock. Her back is bare.
local Ease = require "lib.ease"
local circuit = require "lib.circuit"

---@class Warden: Queen
---@field front Vec The middle of the wall.
---@field along Vec The way that it lies.
---@field facing number The way from her to her flock.
local Warden = {
  extends = "queen",
  speed = 70,
  turn_rate = 1.6,
  health = 8,
  scream_ring = 150,
  scream_reach = 170,
  color = "#fff27a",
  wings = shape { { 13, 0 }, { 20, 20 }, { 3, 24 }, { -6, 7 }, { -6, -7 }, { 3, -24 }, { 20, -20 } },
  hint = "the warden keeps a wall before her: get behind her",
  keep_off = 330, -- How far from the ship she likes to be.
  lead = 115, -- How far ahead of her the flock is.
  swing = 0.35, -- Radians a second. A ship that circles faster than this gets round the flock.
  wall_reach = 170, -- To each side.
  wall_depth = 30,
}

---@param fleets Fleets
function Warden:init(fleets)
  Warden.super.init(self, fleets)
  self.facing = self.angle
  self:place_wall()
end

---@param dt number
---@param fleets Fleets
function Warden:tick(dt, fleets)
  Warden.super.tick(self, dt, fleets)
  local ship = fleets:first("ship")
  local bearing = ship and (ship.position - self.position):angle() or self.angle
  if ship then
    local post, margin = ship.position - vec.from_angle(bearing + 0.4 * self.spin) * self.keep_off, self.margin
    self.goal = vec(Ease.clamp(post.x, margin, space.width - margin), Ease.clamp(post.y, margin, space.height - margin))
  end
  local turn = (bearing - self.facing + math.pi) % (2 * math.pi) - math.pi
  self.facing = self.facing + Ease.clamp(turn, -self.swing * dt, self.swing * dt)
  self:place_wall()
end

function Warden:place_wall()
  local ahead = vec.from_angle(self.facing)
  self.front, self.along = self.position + ahead * self.lead, vec(-ahead.y, ahead.x)
end

---A boid races round the nearest point of the wall's middle line, so the flock goes up one side and down the other.
---@param boid Boid
---@return number x
---@return number y
function Warden:wild_lead(boid)
  local here, front, along, reach = boid.position, self.front, self.along, self.wall_reach
  local dx, dy = front.x - here.x, front.y - here.y
  local slide = dx * along.x + dy * along.y
  slide = slide > reach and reach or slide < -reach and -reach or slide
  return circuit(boid, dx - along.x * slide, dy - along.y * slide, self.wall_depth, self.spin)
end

---@param boid Boid
---@return number
function Warden:wild_distance(boid)
  return 0.8 * (self.front - boid.position):length()
end

return Warden
