-- Stoops through the flock behind the title, to stir it. It catches nothing.
local Ease = require "lib.ease"
local palette = require "lib.palette"

---@class Hawk: Flyer
---@field angle number
---@field until_cry number
---@field near integer
---@field quarry? Flyer
local Hawk = {
  radius = 10,
  within = { boid = 45 },
  layer = 2,
  speed = 210,
  turn_rate = 1.3,
  -- It picks new quarry once this close, since it could not turn tightly enough to follow.
  turning_circle = 200,
  cry_every = 4,
  -- It cries only with this many boids about, who can carry the wave.
  audience = 15,
}

local BODY = shape { { 13, 0 }, { 2, 4 }, { -7, 14 }, { -4, 3 }, { -12, 0 }, { -4, -3 }, { -7, -14 }, { 2, -4 } }

function Hawk:init()
  self.position, self.angle, self.until_cry = self.position or vec(0, 0), 0.6, self.cry_every
end

---@param dt number
function Hawk:move(dt)
  if self.quarry then
    local bearing = (self.quarry.position - self.position):angle()
    local turn = (bearing - self.angle + math.pi) % (2 * math.pi) - math.pi
    self.angle = self.angle + Ease.clamp(turn * 2, -1, 1) * self.turn_rate * dt
  end
  self.velocity = vec.from_angle(self.angle) * self.speed
  space.drift(self, dt)
end

function Hawk:begin_interactions()
  self.near = 0
end

---@param boid Boid
function Hawk:interact_with_boid(boid)
  self.near = self.near + 1
  boid:dodge(self, self.radius + self.within.boid)
end

---@param dt number
---@param fleets Fleets
function Hawk:tick(dt, fleets)
  self.until_cry = self.until_cry - dt
  if not fleets:has(self.quarry) or space.distance(self.position, self.quarry.position) < self.turning_circle then
    local boids = fleets:all("boid")
    self.quarry = boids[math.random(math.max(1, #boids))]
  end
  if self.until_cry <= 0 and self.near >= self.audience then
    self.until_cry = self.cry_every
    fleets:add("alarm", { position = self.position, ring = 80, reach = 700 })
  end
end

---@param screen Screen
function Hawk:draw(screen)
  screen:shape(BODY, self.position, self.angle, 1, palette.ship)
end

return Hawk
