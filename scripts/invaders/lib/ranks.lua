-- Questions about the invaders as a whole.

local Ranks = {}

---The lowest living invader of each column, from left to right.
---@param fleets Fleets
---@return Invader[]
function Ranks.front(fleets)
  local lowest, front = {}, {}
  for _, invader in ipairs(fleets:all("invader")) do
    local rival = lowest[invader.column]
    if not invader.dead and (not rival or invader.position.y > rival.position.y) then
      lowest[invader.column] = invader
    end
  end
  -- `pairs` gives numbers in order.
  for _, invader in pairs(lowest) do
    front[#front + 1] = invader
  end
  return front
end

---@param invaders Invader[]
---@param x number
---@return Invader? invader The one most nearly above or below `x`; nil for an empty list.
function Ranks.nearest(invaders, x)
  local nearest
  for _, invader in ipairs(invaders) do
    if not nearest or math.abs(invader.position.x - x) < math.abs(nearest.position.x - x) then
      nearest = invader
    end
  end
  return nearest
end

return Ranks
