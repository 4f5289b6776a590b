-- Attack by aggro: idles until the guard's top threat changes, then runs its `attack` on that target.
local Action = require "lib.sequence.action"

---@type ActionTable
local aggro = { name = "attack by aggro" }

---@param guard Guard
---@param progress table
---@param dt number
---@param fleets Fleets
function aggro:run(guard, progress, dt, fleets)
  local threat = guard.threat
  local top = threat:top()
  if top and (top.unconscious or not fleets:has(top)) then
    threat:forget(top)
  end
  if threat:tick(dt) then
    self:interrupt(guard, progress, fleets)
    guard:turn_on(threat:top())
  end
  if guard.target then
    progress.attack = progress.attack or {}
    if Action.run(guard.attack, guard, progress.attack, dt, fleets) then
      progress.attack = nil
    end
  end
end

---@param guard Guard
---@param progress table
---@param fleets Fleets
function aggro:interrupt(guard, progress, fleets)
  Action.interrupt(guard.attack, guard, progress.attack or {}, fleets)
  progress.attack = nil
end

return aggro
