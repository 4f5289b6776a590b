-- The player. It flies where the keys point, and its gun locks on to the enemy most nearly ahead.
local art = require "lib.art"

---@class CavernShip: Ally
---@field target Enemy?
---@field cargo Flyer[] The crystals in tow.
local Ship = {
  extends = "ally",
  layer = 3,
  lamp_radius = 430,
  within = { enemy = 350 }, -- The range of the lock.
  color = art.colors.ship,
  threat_color = art.colors.danger,
  threat_light = 1,
  max_health = 100,
  engagement = 15,
  speed = 255,
  agility = 7.5,
  turn_rate = 16,
  bounce = 70, -- The speed gained each cycle, away from an enemy that it touches.
  fire_every = 0.2,
  shot_speed = 680,
  shot_damage = 10,
  shot_sound = "pulse",
  hurt_sound = "hull",
  aim_bias = 170, -- A radian off the heading counts as this many pixels further away.
  lock_time = 0.3, -- Seconds after a shot for which the lock stays put.
  mercy = 0.25, -- Seconds after a blow in which another does nothing.
  leave_time = 1.1,
  drag = 0.06, -- The share of its speed that each crystal in tow takes.
  most_drag = 0.3,
  loudness = 1, -- The threat that a point of its damage makes.
  heading = 0,
  fired_at = -100,
}

---@param fleets Fleets
function Ship:init(fleets)
  Ship.super.init(self, fleets)
  self.cargo = {}
end

---@param dt number
---@param fleets Fleets
function Ship:move(dt, fleets)
  local x = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)
  local y = (input.down("down") and 1 or 0) - (input.down("up") and 1 or 0)
  self.thrusting = not self.exit and (x ~= 0 or y ~= 0)
  if self.exit then
    self:head_for(self.exit.position)
  elseif self.thrusting then
    self.heading = math.atan(y, x)
    local drag = math.min(self.most_drag, self.drag * #self.cargo)
    self.wish = vec.from_angle(self.heading) * (self.speed * (1 - drag))
    sound.sustain("engine")
  end
  Ship.super.move(self, dt, fleets)
end

function Ship:begin_interactions()
  self.best, self.best_cost = nil, math.huge
end

---@param enemy Enemy
function Ship:interact_with_enemy(enemy)
  local way = enemy.position - self.position
  if space.touching(self, enemy) then
    self.velocity = self.velocity - way:normalized() * self.bounce
  end
  local off = math.abs((way:angle() - self.heading + math.pi) % (2 * math.pi) - math.pi)
  local cost = enemy == self.target and self:firing() and 0 or way:length() + off * self.aim_bias
  if cost < self.best_cost and self:sees(enemy.position) then
    self.best, self.best_cost = enemy, cost
  end
end

function Ship:end_interactions()
  self.target, self.best, self.best_cost = self.best, nil, nil
end

---@param dt number
---@param fleets Fleets
function Ship:tick(dt, fleets)
  Ship.super.tick(self, dt, fleets)
  if self.exit then
    self.leaving = math.min(1, self.leaving + dt / self.leave_time)
    self.angle = self.angle + 14 * self.leaving * dt
    return
  end
  local aim = self.target and self:aim_at(self.target) or vec.from_angle(self.heading)
  if input.down("fire") and self.age - self.fired_at >= self.fire_every - dt / 2 then
    self.fired_at = self.age
    self:fire(fleets, aim:angle())
    self:say(self.shot_sound, 0.95 + 0.1 * math.random())
  end
  self:face(self:firing() and aim or vec.from_angle(self.heading), dt)
end

---@param screen Screen
function Ship:paint(screen)
  local scale = 1 - (self.leaving or 0)
  local sight = self.cave and self.cave:sight(self.position, self.lamp_radius)
  screen:light(self.position, self.lamp_radius * math.max(0, scale), "#b4b4b4", sight)
  if self.thrusting then
    local length = 0.8 + 0.25 * math.sin(self.age * 55)
    screen:shape(art.flame, self.position, self.heading, length, art.colors.flame)
  end
  local hurt = self.age - self.hurt_at < self.mercy
  art.solid(screen, art.ship, self.position, self.angle, scale, hurt and art.colors.danger or self.color)
  if self.target and not self.exit then
    screen:fade(self:firing() and 0.9 or 0.45)
    for corner = 0, 3 do
      screen:shape(art.bracket, self.target.position, corner * math.pi / 2, self.target.radius + 15, self.color)
    end
  end
end

---@return boolean
function Ship:firing()
  return self.age - self.fired_at < self.lock_time
end

---@param fleets Fleets
---@param amount number
---@param by? Flyer
---@param direction? Vec
function Ship:hurt(fleets, amount, by, direction)
  if self.age - self.hurt_at >= self.mercy and not self.unconscious then
    Ship.super.hurt(self, fleets, amount, by, direction)
    if self.cave then
      self.cave:shake(math.min(12, 3 + amount / 3))
    end
  end
end

---@param fleets Fleets
function Ship:fall(fleets)
  Ship.super.fall(self, fleets)
  self:emit(fleets, "burst", { color = art.colors.flame, size = 190, life = 1.5, ring = true })
  sound.play("wreck")
end

---Spirals into the exit, out of the player's hands and beyond harm.
---@param exit Flyer
function Ship:leave(exit)
  self.exit, self.leaving, self.unconscious = exit, 0, true
end

return Ship
