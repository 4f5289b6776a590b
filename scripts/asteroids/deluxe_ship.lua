-- The ship of the deluxe coin. It has a shield in place of hyperspace, and takes pick-ups.
-- It extends the topmost ship, so a mod's changes to that reach it too.

local Art = require "lib.art"
local Gunner = require "lib.gunner"
local Hud = require "lib.hud"
local Timer = require "lib.timer"

---@class DeluxeShip: Ship
---@field power? string "rapid" or "spread", while a pick-up lasts.
local DeluxeShip = {
  extends = "ship",
  energy = 1, -- the share of the shield that is left
  drain_time = 4, -- from full to empty, while it is held
  refill_time = 25,
  hit_cost = 0.12,
  power_time = 14,
  power_left = 0,
  rapid_interval = 0.11,
  spread_angle = math.rad(13),
  nova_missiles = 28,
  energy_color = "#7fb4ff",
}

---@param fleets Fleets
function DeluxeShip:init(fleets)
  DeluxeShip.super.init(self, fleets)
  self.trigger = Timer.new(self.rapid_interval)
end

---@param dt number
---@param fleets Fleets
function DeluxeShip:move(dt, fleets)
  DeluxeShip.super.move(self, dt, fleets)
  local held = input.down(self.pilot_actions.hyperspace)
  self.shielded, self.struck = held and self.energy > 0, false
  if self.shielded then
    self.energy = math.max(0, self.energy - dt / self.drain_time)
    sound.sustain("deluxe_shield", self.position)
  elseif not held then
    self.energy = math.min(1, self.energy + dt / self.refill_time)
  end
end

---@param dt number
---@param fleets Fleets
function DeluxeShip:tick(dt, fleets)
  DeluxeShip.super.tick(self, dt, fleets)
  self.power_left = math.max(0, self.power_left - dt)
  self.power = self.power_left > 0 and self.power or nil
  local fire = self.pilot_actions.fire
  if self.power ~= "rapid" or input.pressed(fire) or not input.down(fire) then
    self.trigger:reset()
  elseif self.trigger:every(dt, self.rapid_interval) then
    self:fire(fleets, self.angle)
  end
end

---@param screen Screen
function DeluxeShip:draw(screen)
  DeluxeShip.super.draw(self, screen)
  if self.shielded then
    local color = self.struck and "white" or self.energy_color
    screen:fade(0.2)
    screen:fill_circle(self.position, self.radius + 9, color)
    screen:fade(0.4 + 0.6 * self.energy)
    screen:circle(self.position, self.radius + 9, color)
    screen:fade()
  end
  self:draw_gauges(screen)
end

---@param screen Screen
function DeluxeShip:draw_gauges(screen)
  local shield_keys = Hud.keys(self.pilot_actions.hyperspace, 2)
  Hud.gauge(screen, "SHIELD: " .. shield_keys, space.width / 2, self.energy, self.energy_color)
  if self.power then
    local label = self.power == "rapid" and "RAPID: HOLD " .. Hud.keys(self.pilot_actions.fire) or "SPREAD"
    Hud.gauge(screen, label, space.width / 2 + 220, self.power_left / self.power_time, Art.players[3])
  end
end

---@param fleets Fleets
---@param angle? number
---@return Missile? missile The middle one of a spread.
function DeluxeShip:fire(fleets, angle)
  if not self.power then
    return DeluxeShip.super.fire(self, fleets, angle)
  end
  -- The limit is raised only for the call, so that it stays whatever a mod makes it.
  local own_limit = rawget(self, "max_missiles")
  self.max_missiles = self.max_missiles * 3
  local missile = DeluxeShip.super.fire(self, fleets, angle)
  if self.power == "spread" then
    DeluxeShip.super.fire(self, fleets, (angle or self.angle) - self.spread_angle)
    DeluxeShip.super.fire(self, fleets, (angle or self.angle) + self.spread_angle)
  end
  self.max_missiles = own_limit
  return missile
end

---Its key raises the shield instead.
function DeluxeShip:hyperspace() end

---@param fleets Fleets
---@param gift "rapid"|"spread"|"nova" Each also fills the shield.
function DeluxeShip:take(fleets, gift)
  self.energy = 1
  if gift == "nova" then
    sound.play("hyperspace", self.position, 1, 1.5)
    local fields = { owner = "ship", pilot_gun = "shrapnel", lifetime = 0.75, color = Art.players[3] }
    Gunner.ring(fleets, self, self.nova_missiles, fields)
  else
    self.power, self.power_left = gift, self.power_time
  end
end

---@param fleets Fleets
---@param cause? Flyer
function DeluxeShip:explode(fleets, cause)
  if not (cause and self.shielded) then
    DeluxeShip.super.explode(self, fleets, cause)
  elseif not self.struck then
    self.struck = true
    self.energy = math.max(0, self.energy - self.hit_cost)
    sound.play("hit", self.position)
  end
end

return DeluxeShip
