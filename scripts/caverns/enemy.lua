-- The cave's side: what the ship locks on to, and scores for. Its `mind`, if it has one, is a Machine.
local art = require "lib.art"

---@class Enemy: Fighter
---@field mind Machine?
local Enemy = {
  extends = "fighter",
  side = "enemy",
  within = { enemy = 6 },
  color = "#ff6b6b",
  points = 50,
  repair_chance = 0.3,
  elbow = 14, -- The speed gained each cycle, away from a neighbour that is too close.
}

---@param fleets Fleets
function Enemy:init(fleets)
  Enemy.super.init(self, fleets)
  if self.mind then
    self.mind:start(self)
  end
end

---@param other Enemy
function Enemy:interact_with_enemy(other)
  local away = (self.position - other.position):normalized()
  self.velocity = self.velocity + (away:length() > 0 and away or vec.from_angle(self.id)) * self.elbow
end

---@param dt number
---@param fleets Fleets
function Enemy:tick(dt, fleets)
  self.home = self.home or self.position
  if self.mind and self.health > 0 and not (self.cave and self.cave.asleep) then
    self.mind:tick(self, dt, fleets)
  end
end

---@param screen Screen
function Enemy:paint(screen)
  if self.shape then
    art.solid(screen, self.shape, self.position, self.angle, 1, self:tint())
  else
    screen:circle(self.position, self.radius, self:tint())
  end
  if self.health < self.max_health then
    art.bar(screen, self.position + vec(-16, self.radius + 14), vec(32, 3), self.health / self.max_health, self.color)
  end
end

---@param fleets Fleets
function Enemy:fall(fleets)
  Enemy.super.fall(self, fleets)
  self:emit(fleets, "score", { points = self.points, color = self.color })
  if math.random() < self.repair_chance then
    self:emit(fleets, "repair", {})
  end
end

return Enemy
