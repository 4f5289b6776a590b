-- The player's side. An ally tells the guards how much of their attention it holds.
local Threat = require "lib.threat"

---@class Ally: Fighter
local Ally = {
  extends = "fighter",
  side = "ally",
  engagement = 10,
  threat_color = "#ffd166", -- Of the line from a guard that is after it.
  threat_light = 0.6, -- How bright and bold that line is.
}

---@param dt number
---@param fleets Fleets
function Ally:tick(dt, fleets)
  local level = Threat.broadcast(self, dt)
  if level then
    fleets:add("broadcast", { from = self, level = level })
  end
end

return Ally
