-- Sets a pick-up adrift whenever an unshielded ship has gone a while without one.

local Timer = require "lib.timer"

---@class ShieldMaker: Flyer
local ShieldMaker = { resident = true, delay = 5 }

function ShieldMaker:init()
  self.timer = Timer.new(self.delay)
end

---@param fleets Fleets
function ShieldMaker:end_interactions(fleets)
  local ship = fleets:first("ship")
  local wanted = ship and ship.shield == 0 and fleets:count("shield_pickup") == 0
  if wanted and self.timer:every(space.dt, self.delay) then
    fleets:add("shield_pickup")
  end
end

return ShieldMaker
