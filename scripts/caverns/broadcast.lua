-- Carries an ally's engagement (`from`, `level`) to every guard, and is gone after one cycle.

---@class Broadcast: Flyer
local Broadcast = { level = 0 }

---@param _ number
---@param fleets Fleets
function Broadcast:tick(_, fleets)
  fleets:remove(self)
end

return Broadcast
