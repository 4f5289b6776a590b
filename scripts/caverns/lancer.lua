-- A frail sniper with no shield. It shows its line of fire, holds it, then sends one fast, heavy bolt along it.
local art = require "lib.art"

---@class Lancer: Guard
local Lancer = {
  extends = "guard",
  shape = art.lancer,
  color = art.colors.lancer,
  points = 150,
  radius = 12,
  max_health = 60,
  speed = 150,
  shield_leak = 1,
  range = 380,
  lead = 0,
  wind_up_time = 1.3,
  wind_up_sound = "whine",
  aim_lock = 0.3,
  rest_time = 1.2,
  shot_speed = 1100,
  shot_damage = 20,
  shot_sound = "lance",
  fury = 1.3,
  fury_shot = 1,
}

---@param screen Screen
function Lancer:paint(screen)
  if self.tension > 0 then
    local far = self.position + vec.from_angle(self.angle) * 700
    local locked = (1 - self.tension) * self.wind_up_time / self.vigor < self.aim_lock
    screen:fade(locked and 1 or 0.1 + 0.4 * self.tension)
    screen:line(self.position, self.cave and self.cave:toward(self.position, far, 0) or far, self.color)
    screen:fade()
  end
  Lancer.super.paint(self, screen)
end

return Lancer
