-- The cannon of the attract mode, which plays by itself.

local Pilot = require "lib.pilot"

---@class DemoCannon: Cannon
local DemoCannon = { extends = "cannon", skill = "practised" }

---@param fleets Fleets
function DemoCannon:init(fleets)
  DemoCannon.super.init(self, fleets)
  self.pilot = Pilot.new(self.skill)
end

---@param fleets Fleets
---@return number direction, boolean fire
function DemoCannon:controls(fleets)
  return self.pilot:decide(fleets, self)
end

return DemoCannon
