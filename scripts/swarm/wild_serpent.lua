-- A queen who flies as fast as her flock, and weaves. The boids stream after her along the path that she has flown.

---@class TrailMark
---@field position Vec
---@field owner Serpent? Nil once the trail has left it behind.
---@field onward TrailMark?

---@class Serpent: Queen
---@field trail TrailMark[] Where she has been, the latest first.
local Serpent = {
  extends = "queen",
  speed = 130,
  turn_rate = 1.05,
  margin = 170,
  health = 6,
  scream_reach = 230,
  color = "#b6ff5c",
  wings = shape { { 12, 0 }, { 4, 11 }, { -4, 5 }, { -12, 12 }, { -28, 0 }, { -12, -12 }, { -4, -5 }, { 4, -11 } },
  hint = "the serpent leads a stream: aim ahead of her",
  marks = 28,
  mark_gap = 30,
  near_enough = 75, -- This near its mark, a boid heads for the next.
  weave = 0.7, -- Radians a second, to each side in turn.
  pull = 1.3, -- Multiplies a boid's loyalty.
  aloofness = 70, -- Added to a boid's distance from her trail, or she would take every flock that she crossed.
}

---@param fleets Fleets
function Serpent:init(fleets)
  Serpent.super.init(self, fleets)
  self.trail = { { position = self.position, owner = self } }
end

---@param dt number
---@param fleets Fleets
function Serpent:move(dt, fleets)
  self.angle = self.angle + self.weave * math.sin(self.age * 1.9) * dt
  Serpent.super.move(self, dt, fleets)
  local trail = self.trail
  if space.distance(self.position, trail[1].position) >= self.mark_gap then
    table.insert(trail, 1, { position = self.position, owner = self })
    trail[2].onward = trail[1]
    if #trail > self.marks then
      table.remove(trail).owner = nil
    end
  end
end

---Each boid flies from one mark of the trail to the next.
---@param boid Boid
---@return number x
---@return number y
function Serpent:wild_lead(boid)
  local mark = boid.mark
  if not mark or mark.owner ~= self then
    mark = self:nearest_mark(boid.position)
  end
  local here, there = boid.position, mark.position
  local dx, dy = there.x - here.x, there.y - here.y
  boid.mark = dx * dx + dy * dy < self.near_enough * self.near_enough and mark.onward or mark
  return boid:lure(mark, boid.loyalty * self.pull, 0)
end

---@param boid Boid
---@return number
function Serpent:wild_distance(boid)
  local _, distance = self:nearest_mark(boid.position)
  return distance + self.aloofness
end

---@param at Vec
---@return TrailMark mark
---@return number distance
function Serpent:nearest_mark(at)
  local trail, nearest, least = self.trail, self.trail[1], math.huge
  -- Every third is close enough, and leaving out the oldest spares a boid from choosing again at once.
  for index = 1, math.min(#trail, self.marks - 6), 3 do
    local there = trail[index].position
    local dx, dy = there.x - at.x, there.y - at.y
    if dx * dx + dy * dy < least then
      nearest, least = trail[index], dx * dx + dy * dy
    end
  end
  return nearest, math.sqrt(least)
end

return Serpent
