-- Sparks that fly apart and fade, with a shock `ring` if asked. They hurt nothing.

---@class CavernBurst: Body
local Burst = { extends = "body", layer = 4, paint_reach = 200, size = 30, life = 0.25, most_sparks = 22 }

---@param fleets Fleets
function Burst:init(fleets)
  Burst.super.init(self, fleets)
  self.sparks = {}
  for index = 1, math.min(self.most_sparks, 2 + self.size // 5) do
    self.sparks[index] = vec.from_angle(math.random() * 2 * math.pi) * (self.size * (0.35 + 0.65 * math.random()))
  end
end

---@param _ number
---@param fleets Fleets
function Burst:tick(_, fleets)
  if self.age >= self.life then
    fleets:remove(self)
  end
end

---@param screen Screen
function Burst:paint(screen)
  local left = math.max(0, 1 - self.age / self.life)
  local head, tail = 1 - left * left * left, 1 - left * left
  screen:fade(left)
  for _, spark in ipairs(self.sparks) do
    screen:line(self.position + spark * (tail * 0.9), self.position + spark * head, self.color)
  end
  if self.ring then
    screen:fade(left * left)
    screen:circle(self.position, self.size * head * 0.8, self.color)
  end
end

return Burst
