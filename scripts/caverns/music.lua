-- The music. It rises with the depth and with each guard in a fight, and leaves the ending to its own tune.
local Soundtrack = require "lib.soundtrack"

---@class CavernMusic: Flyer
local Music = {
  resident = true,
  -- What each adds to the danger, which is at its height at 1.
  each_depth = 0.04,
  each_guard_after_drone = 0.25,
  each_guard_after_ship = 0.45,
  guardian = 1,
}

function Music:init()
  self.song = Soundtrack.new("caverns")
end

---@param dt number
---@param fleets Fleets
function Music:tick(dt, fleets)
  if fleets:first("ending") then
    self.song:stop()
  else
    self.song:tick(dt, self:danger(fleets))
  end
end

---@param fleets Fleets
---@return number
function Music:danger(fleets)
  local expedition = fleets:first("expedition")
  local danger = expedition and self.each_depth * expedition.depth or 0
  for _, guard in ipairs(fleets:all("guard")) do
    if guard.target and guard:is("deep_guardian") then
      danger = danger + self.guardian
    elseif guard.target then
      danger = danger + (guard.target:is("ship") and self.each_guard_after_ship or self.each_guard_after_drone)
    end
  end
  return danger
end

return Music
