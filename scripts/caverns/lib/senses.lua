-- What a guard can hear, and what it has its back to.
local senses = {}

---@param guard Guard
---@param at Vec
---@param cells integer
---@return boolean
function senses.within_walk(guard, at, cells)
  local cave, from = guard.cave, guard.position
  -- The straight line is checked first, to spare a long flood.
  return not cave or space.distance(from, at) <= cells * cave.cell_size and cave:steps(from, at) <= cells
end

---Whether a blow that is travelling this way would meet its front.
---@param guard Guard
---@param direction? Vec
---@return boolean
function senses.faces(guard, direction)
  return direction ~= nil and math.abs(guard:turn_to((-direction):angle())) < guard.shield_arc
end

---Whether it is after someone else, and has its back to this blow.
---@param guard Guard
---@param by Flyer
---@param direction? Vec
---@return boolean
function senses.unaware(guard, by, direction)
  return guard.target ~= nil and guard.target ~= by and not senses.faces(guard, direction)
end

return senses
