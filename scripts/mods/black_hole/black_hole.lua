-- Pulls anything that has a velocity, so it works on kinds that it has never heard of.

---@class BlackHole: Flyer
local BlackHole = {
  resident = true,
  radius = 16,
  pull = 22000, -- the acceleration, times the distance
  color = "#b48cff",
  layer = 3,
  within = { ["*"] = 240 }, -- "*" is the reach of `interact_with`
}

local ARM = { open = true }
for step = 0, 14 do
  ARM[step + 1] = vec.from_angle(-step * 0.2) * 1.11 ^ step
end
local SPIRAL = shape(ARM)

function BlackHole:init()
  self.position = self.position or vec(space.width * 0.2, space.height * 0.7)
  self.angle = 0
end

---@param dt number
function BlackHole:move(dt)
  self.angle = self.angle + 2 * dt
end

---@param other Flyer
---@param fleets Fleets
function BlackHole:interact_with(other, fleets)
  if not other.velocity then
    return
  end
  local inward = space.offset(other.position, self.position)
  local distance = inward:length()
  if distance > self.radius then
    other.velocity = other.velocity + inward:normalized() * (self.pull / distance * space.dt)
  elseif other.explode then
    other:explode(fleets, self)
  else
    fleets:remove(other)
  end
end

---@param screen Screen
function BlackHole:draw(screen)
  screen:fill_circle(self.position, self.radius, "black")
  screen:circle(self.position, self.radius, "#f0e6ff")
  for arm = 1, 6 do
    screen:fade(arm % 2 == 0 and 0.8 or 0.35)
    screen:shape(SPIRAL, self.position, self.angle + arm * math.pi / 3, self.radius, self.color)
  end
end

return BlackHole
