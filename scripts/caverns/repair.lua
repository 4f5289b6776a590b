-- Left by a fallen enemy; mends the ship's hull. It waits until the ship needs it.
local art = require "lib.art"

---@class Repair: Body
local Repair = {
  extends = "body",
  within = { ship = 70 },
  radius = 8,
  color = art.colors.ship,
  heals = 12,
  speed = 330,
}

---@param ship CavernShip
---@param fleets Fleets
function Repair:interact_with_ship(ship, fleets)
  if ship.health >= ship.max_health or ship.health <= 0 or not self:sees(ship.position) then
    return
  end
  self.wish = (ship.position - self.position):normalized() * self.speed
  if space.touching(self, ship) and fleets:remove(self) then
    ship.health = math.min(ship.max_health, ship.health + self.heals)
    self:emit(fleets, "score", { text = "+HULL", color = self.color })
    self:say("mend")
  end
end

---@param screen Screen
function Repair:paint(screen)
  art.solid(screen, art.cross, self.position, 0, 1 + 0.15 * math.sin(self.age * 6), self.color)
end

return Repair
