-- A bolt from the fighter `by`. It hurts the other side, and ends at the first wall.

---@class CavernShot: Body
---@field by Fighter?
local Shot = { extends = "body", layer = 2, within = { fighter = 0 }, radius = 4, damage = 10, range = 560 }

---@param dt number
---@param fleets Fleets
function Shot:move(dt, fleets)
  self:settle(fleets)
  self.age = self.age + dt
  local ahead = self.position + self.velocity * dt
  if self.cave then
    self.position, self.blocked = self.cave:toward(self.position, ahead, 1)
  else
    self.position = ahead
  end
end

---@param fighter Fighter
---@param fleets Fleets
function Shot:interact_with_fighter(fighter, fleets)
  local friend = self.by and self.by.side == fighter.side
  if not friend and not fighter.unconscious and fleets:remove(self) then
    fighter:hurt(fleets, self.damage, self.by, self.velocity)
    self:emit(fleets, "burst", { color = fighter.color, size = 12 + self.damage })
  end
end

---@param _ number
---@param fleets Fleets
function Shot:tick(_, fleets)
  local spent = self.age * math.max(self.velocity:length(), 100) > self.range
  if (self.blocked or spent) and fleets:remove(self) and self.blocked then
    self:emit(fleets, "burst", { color = self.color, size = 14 })
  end
end

---@param screen Screen
function Shot:paint(screen)
  screen:light(self.position, self.paint_reach, self.color)
  screen:line(self.position - self.velocity * math.min(self.age, 0.035), self.position, self.color)
  if self.by and self.by.side == "enemy" then
    screen:fill_circle(self.position, self.radius, self.color)
    screen:fill_circle(self.position, self.radius / 2, "white")
  end
end

return Shot
