-- The ship of the deluxe coin. It has a shield in place of hyperspace, and takes pick-ups.
-- It extends the topmost ship, so a mod's changes to that reach it too.

local Art = require "lib.art"
local Gunner = require "lib.gunner"
local Hud = require "lib.hud"
local Timer = require "lib.timer"

---@class DeluxeShip: Ship
---@field deluxe_power? string "rapid" or "spread", while a pick-up lasts.
local DeluxeShip = {
  extends = "ship",
  deluxe_energy = 1, -- the share of the shield that is left
  deluxe_shield_time = 4, -- from full to empty, while it is held
  deluxe_refill_time = 25,
  deluxe_hit_cost = 0.12,
  deluxe_power_time = 14,
  deluxe_power_left = 0,
  deluxe_rapid_interval = 0.11,
  deluxe_spread_angle = math.rad(13),
  deluxe_nova_missiles = 28,
  deluxe_shield_color = "#7fb4ff",
}

---@param fleets Fleets
function DeluxeShip:init(fleets)
  DeluxeShip.super.init(self, fleets)
  self.deluxe_trigger = Timer.new(self.deluxe_rapid_interval)
end

---@param dt number
---@param fleets Fleets
function DeluxeShip:move(dt, fleets)
  DeluxeShip.super.move(self, dt, fleets)
  local held = input.down(self.pilot_actions.hyperspace)
  self.deluxe_shielded, self.deluxe_struck = held and self.deluxe_energy > 0, false
  if self.deluxe_shielded then
    self.deluxe_energy = math.max(0, self.deluxe_energy - dt / self.deluxe_shield_time)
    sound.sustain("deluxe_shield", self.position)
  elseif not held then
    self.deluxe_energy = math.min(1, self.deluxe_energy + dt / self.deluxe_refill_time)
  end
end

---@param dt number
---@param fleets Fleets
function DeluxeShip:tick(dt, fleets)
  DeluxeShip.super.tick(self, dt, fleets)
  self.deluxe_power_left = math.max(0, self.deluxe_power_left - dt)
  self.deluxe_power = self.deluxe_power_left > 0 and self.deluxe_power or nil
  local fire = self.pilot_actions.fire
  if self.deluxe_power ~= "rapid" or input.pressed(fire) or not input.down(fire) then
    self.deluxe_trigger:reset()
  elseif self.deluxe_trigger:every(dt, self.deluxe_rapid_interval) then
    self:fire(fleets, self.angle)
  end
end

---@param screen Screen
function DeluxeShip:draw(screen)
  DeluxeShip.super.draw(self, screen)
  if self.deluxe_shielded then
    local color = self.deluxe_struck and "white" or self.deluxe_shield_color
    screen:fade(0.2)
    screen:fill_circle(self.position, self.radius + 9, color)
    screen:fade(0.4 + 0.6 * self.deluxe_energy)
    screen:circle(self.position, self.radius + 9, color)
    screen:fade()
  end
  Hud.gauge(screen, "SHIELD", space.width / 2, self.deluxe_energy, self.deluxe_shield_color)
  if self.deluxe_power then
    local label = self.deluxe_power == "rapid" and "RAPID: HOLD " .. Hud.keys(self.pilot_actions.fire) or "SPREAD"
    Hud.gauge(screen, label, space.width / 2 + 200, self.deluxe_power_left / self.deluxe_power_time, Art.players[3])
  end
end

---@param fleets Fleets
---@param angle? number
---@return Missile? missile The middle one of a spread.
function DeluxeShip:fire(fleets, angle)
  if not self.deluxe_power then
    return DeluxeShip.super.fire(self, fleets, angle)
  end
  -- The limit is raised only for the call, so that it stays whatever a mod makes it.
  local own_limit = rawget(self, "max_missiles")
  self.max_missiles = self.max_missiles * 3
  local missile = DeluxeShip.super.fire(self, fleets, angle)
  if self.deluxe_power == "spread" then
    DeluxeShip.super.fire(self, fleets, (angle or self.angle) - self.deluxe_spread_angle)
    DeluxeShip.super.fire(self, fleets, (angle or self.angle) + self.deluxe_spread_angle)
  end
  self.max_missiles = own_limit
  return missile
end

---Its key raises the shield instead.
function DeluxeShip:hyperspace() end

---@param fleets Fleets
---@param gift "rapid"|"spread"|"nova" Each also fills the shield.
function DeluxeShip:deluxe_take(fleets, gift)
  self.deluxe_energy = 1
  if gift == "nova" then
    sound.play("hyperspace", self.position, 1, 1.5)
    local fields = { owner = "ship", pilot_gun = "shrapnel", lifetime = 0.75, color = Art.players[3] }
    Gunner.ring(fleets, self, self.deluxe_nova_missiles, fields)
  else
    self.deluxe_power, self.deluxe_power_left = gift, self.deluxe_power_time
  end
end

---@param fleets Fleets
---@param cause? Flyer
function DeluxeShip:explode(fleets, cause)
  if not (cause and self.deluxe_shielded) then
    DeluxeShip.super.explode(self, fleets, cause)
  elseif not self.deluxe_struck then
    self.deluxe_struck = true
    self.deluxe_energy = math.max(0, self.deluxe_energy - self.deluxe_hit_cost)
    sound.play("hit", self.position)
  end
end

return DeluxeShip
