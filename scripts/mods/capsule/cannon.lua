-- Lets the cannon fire extra shots for a while after it has caught a capsule.

---@class BoostedCannon: Cannon
local Cannon =
  { extends = "cannon", boost_seconds = 8, boost_shots = 3, shot_gap = 0.2, boost_left = 0, since_shot = 0 }

---@param dt number
---@param fleets Fleets
function Cannon:tick(dt, fleets)
  Cannon.super.tick(self, dt, fleets)
  self.boost_left, self.since_shot = self.boost_left - dt, self.since_shot + dt
  local ready = self.boost_left > 0 and self.since_shot >= self.shot_gap
  if ready and self.firing and fleets:count("shot") < self.boost_shots then
    self:fire(fleets)
  end
end

---@param fleets Fleets
---@return CannonShot
function Cannon:fire(fleets)
  self.since_shot = 0
  return Cannon.super.fire(self, fleets)
end

function Cannon:boost()
  self.boost_left = self.boost_seconds
end

return Cannon
