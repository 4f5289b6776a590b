-- Builds on the ship beneath: every shot becomes a fan of three.

---@class TripleShotShip: Ship
local Ship = { extends = "ship", fan = math.rad(10), max_missiles = 12 }

---@param fleets Fleets
---@param angle? number
---@return Missile? missile The middle one.
function Ship:fire(fleets, angle)
  angle = angle or self.angle
  -- The middle one goes first, in case there is not room for all three.
  local missile = Ship.super.fire(self, fleets, angle)
  Ship.super.fire(self, fleets, angle - self.fan)
  Ship.super.fire(self, fleets, angle + self.fan)
  return missile
end

return Ship
