-- The music. It rises with the queens, their nearness and their screams, and as the shield runs down.
local Soundtrack = require "lib.soundtrack"

---@class SwarmMusic: Flyer
local Music = {
  resident = true,
  near = 300,
  -- What each adds to the danger, which is at its height at 1.
  each_queen = 0.08,
  each_near_queen = 0.25,
  each_scream = 0.4,
  empty_shield = 0.5,
}

function Music:init()
  self.song = Soundtrack.new("swarm")
end

---@param dt number
---@param fleets Fleets
function Music:tick(dt, fleets)
  local ship = fleets:first("ship")
  self.song:tick(dt, ship and self:danger(ship, fleets:all("queen")) or 0)
end

---@param ship SwarmShip
---@param queens Queen[]
---@return number
function Music:danger(ship, queens)
  local danger = self.empty_shield * (1 - ship.shield / ship.max_shield)
  for _, queen in ipairs(queens) do
    local near = space.distance(queen.position, ship.position) < self.near
    local screaming = queen.until_scream < queen.warning_seconds
    danger = danger + self.each_queen + (near and self.each_near_queen or 0) + (screaming and self.each_scream or 0)
  end
  return danger
end

return Music
