-- What the ship came for. It trails behind its `holder`, and is never destroyed, so a cavern can always be finished.
local art = require "lib.art"

---@class Crystal: Body
---@field holder Flyer? Has a `cargo` list.
---@field stashed boolean? Whether it lies in a den, where thieves leave it be.
local Crystal = {
  extends = "body",
  within = { ship = 34 },
  radius = 9,
  color = art.colors.crystal,
  points = 200,
  stashed_points = 100, -- What it is worth if a thief got it home first.
  speed = 420,
  agility = 12,
  paint_reach = 110,
  tow_gap = 24,
}

---@param ship CavernShip
---@param fleets Fleets
function Crystal:interact_with_ship(ship, fleets)
  if self.holder or not self:sees(ship.position) then
    return
  end
  if not self.scored then
    self:emit(fleets, "score", { points = self.stashed and self.stashed_points or self.points, color = self.color })
    self:emit(fleets, "deep_alarm", { ship = ship })
  end
  self.scored, self.stashed = true, nil
  self:give_to(ship)
  self:emit(fleets, "burst", { color = self.color, size = 46, ring = true })
  self:say("crystal", math.min(2, 0.9 + 0.1 * #ship.cargo))
end

---@param _ number
---@param fleets Fleets
function Crystal:tick(_, fleets)
  if self.holder and not fleets:has(self.holder) then
    self:give_to(nil)
  end
  local leader = self:leader(fleets)
  if not leader then
    return
  end
  local slack = space.distance(self.position, leader.position) - self.tow_gap
  if slack > 0 then
    self:head_for(leader.position, math.min(self.speed, slack * 22))
  elseif slack < -4 then
    self.wish = (self.position - leader.position):normalized() * (-slack * 6)
  end
end

---@param screen Screen
function Crystal:paint(screen)
  local time = self.age + self.id
  screen:light(self.position, self.holder and 50 or 110, self.color)
  if not self.holder then
    screen:fade(0.05 + 0.02 * math.sin(time * 3))
    screen:fill_circle(self.position, 32, self.color)
    screen:fill_circle(self.position, 21, self.color)
    screen:fade()
  end
  art.crystal(screen, self.position, time, self.holder and 0.65 or 1.1, self.color)
end

---@param holder Flyer? Nil drops it.
function Crystal:give_to(holder)
  for index, crystal in ipairs(self.holder and self.holder.cargo or {}) do
    if crystal == self then
      table.remove(self.holder.cargo, index)
    end
  end
  self.holder = holder
  if holder then
    table.insert(holder.cargo, self)
  end
end

---The one ahead of it in the tail.
---@param fleets Fleets
---@return Flyer?
function Crystal:leader(fleets)
  local leader = self.holder
  for _, crystal in ipairs(leader and leader.cargo or {}) do
    if crystal == self then
      break
    end
    leader = fleets:has(crystal) and crystal or leader
  end
  return leader
end

return Crystal
