-- A shot in a duel. It is slow enough to dodge and for the sun to bend, and has its player's colour.

---@class DuelMissile: Missile
local DuelMissile = { extends = "missile", radius = 3, speed = 340, lifetime = 1.6, trail_time = 0.08 }

---@param fleets Fleets
function DuelMissile:init(fleets)
  DuelMissile.super.init(self, fleets)
  self.color = self.color or self.shooter and self.shooter.trim_color
end

return DuelMissile
