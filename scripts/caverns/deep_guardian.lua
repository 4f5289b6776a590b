-- Holds the last crystal, behind plates of two colours in turn. A plate can be hurt only from behind, and only by the
-- ally of its colour, so the guardian's attention must pass to the other ally for every plate.
local art = require "lib.art"
local senses = require "lib.senses"

---@class CavernGuardian: Guard
---@field cargo Crystal[]
local Guardian = {
  extends = "guard",
  shape = art.guardian,
  color = art.colors.guardian,
  points = 2000,
  repair_chance = 0,
  radius = 30,
  speed = 80,
  turn_rate = 2.2,
  roam = 30,
  shield_arc = 1.4,
  shield_leak = 0,
  range = 300,
  wind_up_time = 0.9,
  wind_up_sound = "growl",
  rest_time = 1.5,
  shot_speed = 210,
  shot_damage = 10,
  fury = 1.3,
  fury_shot = 1.25,
  plates = { "ship", "drone", "ship", "drone", "ship", "drone", "ship" }, -- Who must break each, outermost first.
  plate_health = 100,
  drone_blow = 20, -- What each of the drone's shots does to a plate.
  most_threat = 120, -- The ship's threat goes no higher, so a flare always takes the guardian back.
  bolts = 5,
  spread = 0.3,
  ring_bolts = 14, -- Every third strike is a ring.
  strikes = 0,
}

---@param fleets Fleets
function Guardian:init(fleets)
  self.max_health, self.cargo = #self.plates * self.plate_health, {}
  Guardian.super.init(self, fleets)
end

---@param screen Screen
function Guardian:paint(screen)
  Guardian.super.paint(self, screen)
  local color = art.colors[self:breaker()]
  screen:fade(0.75 + 0.25 * math.sin(self.age * 7))
  for layer = 0, 2 do
    art.shield(screen, self.position, self.angle + math.pi, self.radius + 8 + layer, 1.5, color)
  end
  screen:fill_circle(self.position, 7, color)
end

---@return integer
function Guardian:plates_left()
  return math.ceil(self.health / self.max_health * #self.plates - 1e-9)
end

---The kind of ally that can hurt the outermost plate.
---@return string
function Guardian:breaker()
  return self.plates[#self.plates + 1 - math.max(1, self:plates_left())]
end

---@param fleets Fleets
function Guardian:strike(fleets)
  self.strikes = self.strikes + 1
  local ring = self.strikes % 3 == 0
  local bolts, spread = self.bolts, self.spread
  if ring then
    bolts, spread = self.ring_bolts, 2 * math.pi / self.ring_bolts
  end
  for bolt = 1, bolts do
    self:fire(fleets, self.angle + (bolt - (bolts + 1) / 2) * spread)
  end
  self:say(self.shot_sound, 0.6)
end

---@param fleets Fleets
---@param amount number
---@param by? Flyer
---@param direction? Vec
function Guardian:hurt(fleets, amount, by, direction)
  if by and by:is("ally") then
    local room = math.max(0, self.most_threat - self.threat:value(by))
    self.threat:damage(by, math.min(room, amount * (by.loudness or 1)))
  end
  if not (by and by:is(self:breaker()) and senses.unaware(self, by, direction)) then
    self.blocked_at = self.age
    self:say("tink")
    return
  end
  -- No blow carries on into the next plate.
  local beneath = (self:plates_left() - 1) * self.max_health / #self.plates
  local left = math.max(beneath, self.health - (by:is("drone") and self.drone_blow or amount))
  self.health, self.hurt_at = left, self.age
  if left == 0 then
    self:fall(fleets)
  elseif left == beneath then
    self:shed_plate(fleets, by)
  else
    self:say(self.hurt_sound, 0.6)
  end
end

---@param fleets Fleets
---@param by Flyer
function Guardian:shed_plate(fleets, by)
  self:emit(fleets, "burst", { color = by.color, size = 150, life = 0.7, ring = true })
  self:say("shatter", 0.6)
  if by:is("drone") then
    self:emit(fleets, "repair", {})
  end
  if self.cave then
    self.cave:shake(8)
  end
end

---@param fleets Fleets
function Guardian:fall(fleets)
  Guardian.super.fall(self, fleets)
  self:emit(fleets, "burst", { color = art.colors.crystal, size = 380, life = 1.6, ring = true })
  sound.play("wreck")
end

return Guardian
