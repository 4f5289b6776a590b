-- Leads a part of the flock in long curves, hides in it, and screams to turn it on the ship. Shoot every queen.
local Ease = require "lib.ease"
local palette = require "lib.palette"

---@class Queen: Flyer
---@field angle number
---@field goal Vec
---@field spin integer 1 or -1: which way her flock wheels round her.
---@field age number
---@field wounds integer
---@field hurt number Seconds of flashing left.
---@field until_scream number
---@field wild_lead? fun(self: any, boid: Boid): number, number A boid's urge, in place of wheeling round her.
---@field wild_distance? fun(self: any, boid: Boid): number How far a boid counts as being from her flock.
---@field hint? string Shown as she first appears.
local Queen = {
  radius = 15,
  within = { queen = 260 },
  layer = 2,
  speed = 62,
  turn_rate = 0.7,
  -- She picks places this far inside the edges.
  margin = 90,
  health = 10,
  points = 1000,
  scream_every = 9,
  scream_ring = 110,
  scream_reach = 150,
  -- Each scream comes sooner than the last, so that waiting does not pay.
  impatience = 0.85,
  shortest_wait = 4,
  warning_seconds = 1.2,
  color = palette.queen,
  wings = shape { { 7, 0 }, { 1, 13 }, { -13, 21 }, { -4, 0 }, { -13, -21 }, { 1, -13 } },
}

local BODY = shape { { 17, 0 }, { 5, 5 }, { -7, 3 }, { -17, 7 }, { -12, 0 }, { -17, -7 }, { -7, -3 }, { 5, -5 } }

function Queen:init()
  self.position = self.position or self:somewhere()
  self.goal, self.age, self.wounds, self.hurt = self:somewhere(), 0, 0, 0
  self.angle = (self.goal - self.position):angle()
  self.velocity = vec.from_angle(self.angle) * self.speed
  self.spin = self.spin or self.id % 2 * 2 - 1
  self.until_scream = self.until_scream or self.scream_every
end

---@param dt number
function Queen:move(dt)
  local turn = ((self.goal - self.position):angle() - self.angle + math.pi) % (2 * math.pi) - math.pi
  self.angle = self.angle + Ease.clamp(turn * 2, -1, 1) * self.turn_rate * dt
  self.velocity = vec.from_angle(self.angle) * self.speed
  space.drift(self, dt)
end

---Veers away from a rival, so that each keeps a flock of her own.
---@param rival Queen
function Queen:interact_with_queen(rival)
  local side = math.sin(space.offset(self.position, rival.position):angle() - self.angle)
  self.angle = self.angle - (side > 0 and 1 or -1) * self.turn_rate * 1.3 * space.dt
end

---@param dt number
---@param fleets Fleets
function Queen:tick(dt, fleets)
  self.age, self.hurt = self.age + dt, math.max(0, self.hurt - dt)
  -- Any nearer than the circle she turns in, and she could go round the place for ever.
  if (self.goal - self.position):length() < 2 * self.speed / self.turn_rate then
    self.goal = self:somewhere_quiet(fleets)
  end
  local ship = fleets:first("ship")
  if not ship then
    self.until_scream = math.max(self.until_scream, self.warning_seconds + 1)
    return
  end
  local before = self.until_scream
  self.until_scream = before - dt
  if self.until_scream <= 0 then
    self:scream(fleets, ship)
  elseif before > self.warning_seconds and self.until_scream <= self.warning_seconds then
    sound.play("scream", self.position)
  end
end

---@param screen Screen
function Queen:draw(screen)
  local warning = self.until_scream / self.warning_seconds
  local color = self.hurt > 0 and palette.ship or warning < 1 and palette.rage or self.color
  screen:fade(math.min(1, self.age))
  screen:light(self.position, 220, color)
  screen:fill_circle(self.position, 24, palette.shade)
  screen:shape(self.wings, self.position, self.angle, 0.95 + 0.12 * math.sin(self.age * 9), color)
  screen:fill_shape(BODY, self.position, self.angle, 1, color)
  if warning < 1 then
    screen:circle(self.position, 24 + 70 * warning, palette.rage)
  end
  if self.wounds > 0 then
    local left = self.position + vec(-16, -32)
    screen:fill_rect(left, vec(32 * math.max(0, 1 - self.wounds / self.health), 3), self.color)
  end
end

---@return Vec
function Queen:somewhere()
  local width, height = space.width - 2 * self.margin, space.height - 2 * self.margin
  return vec(self.margin + math.random() * width, self.margin + math.random() * height)
end

---The best of a few places: far from where any queen is going, so that the flocks part and cross.
---@param fleets Fleets
---@return Vec
function Queen:somewhere_quiet(fleets)
  local best, most = self.goal, 0
  for _ = 1, 4 do
    local place, room = self:somewhere(), math.huge
    for _, queen in ipairs(fleets:all("queen")) do
      room = math.min(room, (queen.goal - place):length())
    end
    if room > most then
      best, most = place, room
    end
  end
  return best
end

---@param fleets Fleets
---@param prey Flyer
function Queen:scream(fleets, prey)
  fleets:add("alarm", { position = self.position, ring = self.scream_ring, reach = self.scream_reach, prey = prey })
  self.scream_every = math.max(self.shortest_wait, self.scream_every * self.impatience)
  self.until_scream = self.scream_every
end

---@param fleets Fleets
function Queen:wound(fleets)
  self.wounds, self.hurt = self.wounds + 1, 0.08
  sound.play("hit", self.position, 0.6, 1 + self.wounds / self.health)
  for _, nerve in ipairs(fleets:all("wild_nerve")) do
    nerve:reward_hit(self)
  end
  if self.wounds >= self.health then
    self:explode(fleets)
  end
end

---@param fleets Fleets
function Queen:explode(fleets)
  if fleets:remove(self) then
    fleets:add("score", { points = self.points, position = self.position })
    fleets:add("alarm", { position = self.position, ring = 120, reach = 700 })
    fleets:add("burst", { position = self.position, size = 150, rays = 40, seconds = 1, color = self.color })
    sound.play("bang_large", self.position)
  end
end

return Queen
