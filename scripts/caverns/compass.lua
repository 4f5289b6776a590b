-- A needle beside the ship. It points, as the crow flies, to the nearest missing crystal or else the exit.
local art = require "lib.art"

---@class Compass: Flyer
local Compass = { layer = 1, gap = 62, too_near = 190 }

---@param _ number
---@param fleets Fleets
function Compass:tick(_, fleets)
  local ship, least = fleets:first("ship"), math.huge
  self.ship, self.goal = ship, fleets:first("exit")
  for _, crystal in ipairs(ship and fleets:all("crystal") or {}) do
    local distance = crystal.holder == ship and math.huge or space.distance(ship.position, crystal.position)
    -- The guardian's is left for last.
    distance = distance + (crystal.holder and crystal.holder:is("guard") and 1e6 or 0)
    if distance < least then
      self.goal, least = crystal, distance
    end
  end
end

---@param screen Screen
function Compass:draw(screen)
  local ship = self.ship
  local way = ship and ship.cave and self.goal and self.goal.position - ship.position
  if way and way:length() > self.too_near then
    ship.cave:look(screen)
    screen:fade(0.75)
    screen:fill_shape(art.needle, ship.position + way:normalized() * self.gap, way:angle(), 1, self.goal.color)
  end
end

return Compass
