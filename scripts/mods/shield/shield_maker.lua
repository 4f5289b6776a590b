-- Sets a pick-up adrift whenever an unshielded ship has gone a while without one.

local Timer = require "lib.timer"

---@class ShieldMaker: Flyer
local ShieldMaker = { resident = true, delay = 5 }

function ShieldMaker:init()
  self.timer = Timer.new(self.delay)
end

---@param fleets Fleets
function ShieldMaker:end_interactions(fleets)
  local wanted = false
  for _, ship in ipairs(fleets:all("ship")) do
    wanted = wanted or ship.shield == 0
  end
  if wanted and fleets:count("shield_pickup") == 0 and self.timer:every(space.dt, self.delay) then
    fleets:add("shield_pickup")
  end
end

return ShieldMaker
