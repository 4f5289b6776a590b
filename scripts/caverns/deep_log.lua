-- Watches the game and notes how each cavern went, for the summary at the end. It also lists the upgrades taken.

---@class CavernRecord
---@field depth integer
---@field time number
---@field felled integer Guards.
---@field ambushed integer Those of them that fell while they were after the drone.
---@field hull_lost number
---@field fought number The seconds that guards have spent after anyone, added together.
---@field lured number The part of that spent after the drone.

---@class CavernLog: Flyer
---@field records CavernRecord[] The last is this cavern's.
---@field upgrades string[]
---@field health number? The ship's, a cycle ago.
local Log = { depth = 1 }

function Log:init()
  self.records, self.upgrades = self.records or {}, self.upgrades or {}
  local record = { depth = self.depth, time = 0, felled = 0, ambushed = 0, hull_lost = 0, fought = 0, lured = 0 }
  table.insert(self.records, record)
end

---@param dt number
---@param fleets Fleets
function Log:tick(dt, fleets)
  local ship, record = fleets:first("ship"), self.records[#self.records]
  if not ship or ship.leaving == 1 then
    return
  end
  record.time = record.time + dt
  record.hull_lost, self.health = record.hull_lost + math.max(0, (self.health or 0) - ship.health), ship.health
  for _, guard in ipairs(fleets:all("guard")) do
    local lured = guard.target and guard.target ~= ship
    if guard.target then
      record.fought, record.lured = record.fought + dt, record.lured + (lured and dt or 0)
    end
    -- A guard that has just fallen stays in the mix until the end of this cycle.
    if guard.health <= 0 then
      record.felled, record.ambushed = record.felled + 1, record.ambushed + (lured and 1 or 0)
    end
  end
end

return Log
