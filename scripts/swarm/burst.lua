-- Rays that fly apart and fade. It hurts nothing.

---@class Burst: Flyer
---@field age number
local Burst = { layer = 1, size = 12, seconds = 0.35, rays = 5, color = "white" }

function Burst:init()
  self.age, self.angle = 0, math.random() * math.pi
end

---@param dt number
---@param fleets Fleets
function Burst:tick(dt, fleets)
  self.age = self.age + dt
  if self.age >= self.seconds then
    fleets:remove(self)
  end
end

---@param screen Screen
function Burst:draw(screen)
  local life = self.age / self.seconds
  screen:fade(1 - life)
  for ray = 1, self.rays do
    local tip = vec.from_angle(self.angle + ray * 2.4) * self.size * (1 - ray % 3 * 0.2)
    screen:line(self.position + tip * life, self.position + tip * math.sqrt(life), self.color)
  end
end

return Burst
