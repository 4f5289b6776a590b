-- The player. Calm boids part round it; angry ones sting its shield.
local Aim = require "lib.aim"
local Ease = require "lib.ease"
local palette = require "lib.palette"

---@class SwarmShip: Flyer
---@field angle number
---@field shield number
---@field charge number From 0 to 1, when the pulse is ready.
---@field reload number Seconds until the next shot.
---@field hurt number Seconds of grace left.
---@field thrusting boolean
---@field aim Aim
---@field direct boolean Whether it flies the way that the keys point, in place of turning and thrusting.
local Ship = {
  radius = 11,
  within = { boid = 58, queen = 0 },
  layer = 3,
  color = palette.ship,
  turn_rate = math.rad(250),
  acceleration = 620,
  -- The share of its speed that is left after coasting for a second.
  glide = 0.16,
  shot_every = 0.115,
  extra_pierce = 0, -- The boids that a shot goes through, beyond its own number.
  max_shield = 100,
  -- After a blow, others do nothing for a moment, so that one charge cannot end the game.
  grace_seconds = 0.2,
  sting = 3,
  queen_blow = 8,
  pulse_seconds = 6,
  pulse_ring = 170,
  pulse_reach = 520,
  direct_turn_rate = math.rad(900),
}

local HULL = shape { { 16, 0 }, { -10, 11 }, { -5, 0 }, { -10, -11 } }
local FLAME = shape { { -8, 4 }, { -21, 0 }, { -8, -4 }, open = true }
local BARREL = shape { { 27, -5 }, { 36, 0 }, { 27, 5 } }
local SIGHT = shape { { 5, 0 }, { 15, 0 }, open = true }
local PIPS = 20 -- Round the ship, for its shield.

function Ship:init()
  self.position = self.position or vec(space.width, space.height) / 2
  self.velocity, self.angle = self.velocity or vec(0, 0), self.angle or -math.pi / 2
  self.shield, self.charge, self.reload, self.hurt = self.shield or self.max_shield, 1, 0, 0
  self.aim = Aim.new()
end

---@param dt number
function Ship:move(dt)
  local push = self:steer(dt)
  self.thrusting = push:length() > 0
  self.velocity = self.velocity * math.pow(self.glide, dt)
  if self.thrusting then
    self.velocity = self.velocity + push * self.acceleration * dt
    sound.sustain("thrust", self.position, 0.5, 1.3)
  end
  space.drift(self, dt)
end

---@param boid Boid
---@param fleets Fleets
function Ship:interact_with_boid(boid, fleets)
  if boid.rage <= 0 then
    boid:dodge(self, self.radius + self.within.boid)
  elseif space.touching(self, boid) and boid:explode(fleets) then
    self:damage(self.sting)
  end
end

function Ship:interact_with_queen()
  self:damage(self.queen_blow)
end

---@param dt number
---@param fleets Fleets
function Ship:tick(dt, fleets)
  local charging = self.charge < 1
  self.reload, self.hurt = self.reload - dt, self.hurt - dt
  self.charge = math.min(1, self.charge + dt / self.pulse_seconds)
  if charging and self.charge == 1 then
    sound.play("blip", self.position, 0.6, 1.5)
  end
  local aim = self.aim
  aim:tick(dt, self.position)
  input.cursor(not aim.pointer)
  if (input.down("fire") or aim.firing) and self.reload <= 0 then
    self:fire(fleets, aim.angle or self.angle)
  end
  -- Flying down and the pulse share keys.
  local pulsing = input.pressed("pulse") and not (self.direct and input.pressed("wild_down"))
  if (pulsing or input.pressed("wild_pulse")) and self.charge == 1 then
    self:pulse(fleets)
  end
  if self.shield <= 0 then
    self:explode(fleets)
  end
end

---@param screen Screen
function Ship:draw(screen)
  -- The ship is on a dark disc, so that no flock of any colour can hide it.
  screen:fill_circle(self.position, 25, palette.shade)
  screen:fill_shape(HULL, self.position, self.angle, 1, self.color)
  if self.thrusting then
    screen:shape(FLAME, self.position, self.angle, 0.9 + math.random() * 0.4, palette.panic)
  end
  screen:light(self.position, 170, self.hurt > 0 and palette.shield or palette.faint)
  self:draw_shield(screen)
  self:draw_aim(screen)
  if self.charge == 1 then
    screen:fade(0.6)
    screen:circle(self.position, 18, palette.panic)
  end
end

---A ring of pips, which flares as it takes a blow.
---@param screen Screen
function Ship:draw_shield(screen)
  local struck = self.hurt > 0
  for pip = 1, math.ceil(PIPS * self.shield / self.max_shield) do
    local at = self.position + vec.from_angle((pip / PIPS - 0.25) * 2 * math.pi) * (struck and 26 or 23)
    screen:fill_circle(at, struck and 3 or 1.5, palette.shield)
  end
end

---@param screen Screen
function Ship:draw_aim(screen)
  local aim = self.aim
  if aim.angle then
    screen:fill_shape(BARREL, self.position, aim.angle, 1, self.color)
  end
  if aim.pointer then
    screen:fill_circle(aim.pointer, 11, "#03040c90")
    screen:circle(aim.pointer, 10, palette.ship)
    for arm = 1, 4 do
      screen:shape(SIGHT, aim.pointer, arm * math.pi / 2, 1, palette.ship)
    end
  end
end

---Turns the ship as the player asks.
---@param dt number
---@return Vec push The way to thrust, no longer than 1.
function Ship:steer(dt)
  if not self.direct then
    self.angle = self.angle + (input.value("right") - input.value("left")) * self.turn_rate * dt
    return vec.from_angle(self.angle) * (input.down("thrust") and 1 or 0)
  end
  local push, most = input.stick("left", "right", "thrust", "wild_down"), self.direct_turn_rate * dt
  if push:length() > 0 then
    self.angle = self.angle + Ease.clamp((push:angle() - self.angle + math.pi) % (2 * math.pi) - math.pi, -most, most)
  end
  return push
end

---@param fleets Fleets
---@param angle number
function Ship:fire(fleets, angle)
  -- The part of a cycle by which this shot is late comes off the next wait, so that any rate of fire is kept.
  self.reload = self.shot_every + (self.reload > -space.dt and math.min(0, self.reload) or 0)
  local shot = fleets:add("shot", { position = self.position + vec.from_angle(angle) * self.radius, angle = angle })
  shot.pierce = shot.pierce + self.extra_pierce
  sound.play("dart", self.position, 1, 0.95 + math.random() * 0.1)
end

---Sends out a wave of panic, which ends the rage of every boid that it reaches.
---@param fleets Fleets
function Ship:pulse(fleets)
  self.charge = 0
  fleets:add("alarm", { position = self.position, ring = self.pulse_ring, reach = self.pulse_reach })
  sound.play("pulse", self.position)
end

---@param amount number
function Ship:damage(amount)
  if self.hurt <= 0 then
    self.shield, self.hurt = math.max(0, self.shield - amount), self.grace_seconds
    sound.play("sting", self.position)
  end
end

---@param fleets Fleets
function Ship:explode(fleets)
  if fleets:remove(self) then
    input.cursor(true)
    fleets:add("burst", { position = self.position, size = 220, rays = 60, seconds = 1.6 })
    fleets:add("alarm", { position = self.position, ring = 260, reach = space.width })
    sound.play("bang_large", self.position, 1, 0.7)
  end
end

return Ship
