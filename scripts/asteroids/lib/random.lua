-- Random numbers and places, from the game's seeded generator.

local Ease = require "lib.ease"

local Random = {}

---@param low number
---@param high number
---@return number
function Random.between(low, high)
  return Ease.lerp(low, high, math.random())
end

---@return number
function Random.angle()
  return math.random() * 2 * math.pi
end

---A place on the top or the left edge, which are also the bottom and the right.
---@return Vec
function Random.edge()
  local along = math.random() * (space.width + space.height)
  return along < space.width and vec(along, 0) or vec(0, along - space.width)
end

---@param margin number How far it stays from every edge.
---@return Vec
function Random.place(margin)
  return vec(Random.between(margin, space.width - margin), Random.between(margin, space.height - margin))
end

return Random
