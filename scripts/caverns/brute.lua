-- A heavy guard behind a thick shield. It charges in a straight line, and stands dazed afterwards.
local Sequence = require "lib.sequence"
local art = require "lib.art"
local moves = require "lib.moves"

---@class Brute: Guard
local Brute = {
  extends = "guard",
  within = { ally = 2 },
  shape = art.brute,
  color = art.colors.brute,
  points = 200,
  repair_chance = 0.6,
  radius = 17,
  max_health = 130,
  speed = 150,
  turn_rate = 2.8,
  shield_arc = 1.3,
  shield_leak = 0.12,
  range = 190,
  lead = 0.3,
  wind_up_time = 0.7,
  wind_up_sound = "growl",
  aim_lock = 0.2,
  charge_speed = 520,
  charge_time = 0.6,
  charge_damage = 22,
  knockback = 520,
  rest_time = 1.1,
}

---@type Action
local charge = {
  name = "charge",
  tick = function(brute, progress)
    -- Cleared by a blow that lands, so that each charge deals only one.
    brute.charging = progress.begun == nil or brute.charging
    progress.begun = true
    brute.velocity = vec.from_angle(brute.angle) * brute.charge_speed
    if progress.time >= brute.charge_time then
      brute.charging = false
      return "done"
    end
  end,
}

Brute.attack = Sequence.new {
  moves.close_in,
  moves.turn,
  moves.wind_up,
  charge,
  Sequence.wait("rest_time"),
  cleanup = function(brute)
    brute.tension, brute.charging = 0, false
  end,
}

---@param ally Ally
---@param fleets Fleets
function Brute:interact_with_ally(ally, fleets)
  if self.charging and not ally.unconscious then
    self.charging = false
    ally.velocity = (ally.position - self.position):normalized() * self.knockback
    ally:hurt(fleets, self.charge_damage, self, self.velocity)
    self:emit(fleets, "burst", { position = ally.position, color = self.color, size = 50 })
    self:say("slam")
  end
end

---@param screen Screen
function Brute:paint(screen)
  local ahead = vec.from_angle(self.angle)
  for mark = 1, math.ceil(self.tension * 4) do
    screen:fade(0.9 - mark * 0.15)
    screen:shape(art.chevron, self.position + ahead * (14 + mark * 26), self.angle, 1.8, self.color)
  end
  for ghost = 1, self.charging and 3 or 0 do
    screen:fade(0.4 / ghost)
    screen:shape(self.shape, self.position - ahead * (ghost * 14), self.angle, 1, self.color)
  end
  screen:fade()
  Brute.super.paint(self, screen)
end

return Brute
