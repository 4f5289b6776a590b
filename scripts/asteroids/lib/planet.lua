-- The planet in the sky. It is large and dim, so that nobody takes it for something to shoot.

local Color = require "lib.color"
local Ease = require "lib.ease"

---@class Planet
---@field wave integer The wave whose planet is showing.
---@field opacity number
local Planet = {
  fade_time = 1,
  views = {
    { at = vec(770, 560), radius = 130, hue = 0.61, rings = true },
    { at = vec(250, 520), radius = 190, hue = 0.03 },
    { at = vec(720, 260), radius = 150, hue = 0.47, rings = true },
    { at = vec(300, 280), radius = 170, hue = 0.77 },
    { at = vec(330, 560), radius = 140, hue = 0.1, rings = true },
  },
}
Planet.__index = Planet

local RING_TILT = -0.35

---Half of an ellipse 1 wide from its centre, as points from the top to the bottom.
---@param width number How far it bulges to the right.
---@return Vec[]
local function arc(width)
  local points = {}
  for step = 0, 32 do
    points[step + 1] = vec(width * math.sin(step * math.pi / 32), -math.cos(step * math.pi / 32))
  end
  return points
end

-- Crescents that face right. Laid over one another, they brighten towards the sun.
local CRESCENTS = {}
for index, inner in ipairs { -0.15, 0.15, 0.42, 0.65, 0.84 } do
  local points, back = arc(1), arc(inner)
  for step = #back - 1, 2, -1 do
    points[#points + 1] = back[step]
  end
  CRESCENTS[index] = shape(points)
end

local HALF_RING = shape { open = true, unpack(arc(0.24)) }

---@return Planet
function Planet.new()
  return setmetatable({ wave = 1, opacity = 1 }, Planet)
end

---When the wave changes, the old planet fades out and the next fades in.
---@param dt number
---@param wave integer
function Planet:tick(dt, wave)
  self.opacity = Ease.approach(self.opacity, wave == self.wave and 1 or 0, dt / self.fade_time)
  if self.opacity == 0 then
    self.wave = wave
  end
end

---@param screen Screen
---@param sun number The angle that the light comes from.
function Planet:draw(screen, sun)
  local view = self.views[(self.wave - 1) % #self.views + 1]
  view.colors = view.colors
    or { Color.hsv(view.hue, 0.7, 0.07), Color.hsv(view.hue, 0.7, 1, 0.06), Color.hsv(view.hue, 0.5, 1, 0.13) }
  local night, day, ring_color = unpack(view.colors)
  ---@param angle number The way that this half of the rings bulges.
  local function draw_rings(angle)
    for ring = 1, view.rings and 5 or 0 do
      screen:shape(HALF_RING, view.at, angle, view.radius * (1.35 + ring * 0.07), ring_color)
    end
  end
  screen:fade(self.opacity)
  draw_rings(RING_TILT - math.pi / 2)
  screen:fill_circle(view.at, view.radius, night)
  for _, crescent in ipairs(CRESCENTS) do
    screen:fill_shape(crescent, view.at, sun, view.radius, day)
  end
  draw_rings(RING_TILT + math.pi / 2)
  screen:fade()
end

return Planet
