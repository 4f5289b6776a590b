-- Faint stars behind everything, and a planet when there is a sun to light it.

local Planet = require "lib.planet"

---@class StarField: Flyer
---@field sky_sun? number The angle from which the planet and the rocks are lit.
local StarField = {
  count = 54,
  colors = { "#9db8ff88", "#ffffff60", "#ffe2b878", "#9db8ff58", "#ffffffa8" },
  star_radius = 1,
  wave = 0, -- each wave has a planet of its own
  layer = -100,
}

function StarField:init()
  -- One star somewhere in each of `count` strips, so that the sky has no bare side.
  self.stars = {}
  for index = 1, self.count do
    local down = (index * 0.618 + math.random() * 0.3) % 1
    self.stars[index] = vec((index - math.random()) / self.count * space.width, down * space.height)
  end
end

---@param maker WaveMaker
function StarField:interact_with_wave_maker(maker)
  self.wave = maker.wave
end

---@param dt number
function StarField:tick(dt)
  if self.sky_sun then
    self.planet = self.planet or Planet.new()
    self.planet:tick(dt, math.max(1, self.wave))
  end
end

---@param screen Screen
function StarField:draw(screen)
  local stars, colors, radius = self.stars, self.colors, self.star_radius
  for index = 1, #stars do
    screen:fill_circle(stars[index], index % 3 == 0 and radius or radius * 0.7, colors[index % #colors + 1])
  end
  if self.planet then
    self.planet:draw(screen, self.sky_sun)
  end
end

---Lets an edit to `count` show at once.
function StarField:reloaded()
  if #self.stars ~= self.count then
    self:init()
  end
end

return StarField
