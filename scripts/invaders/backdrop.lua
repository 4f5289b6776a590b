-- The night sky and the hills behind the field.

local Color = require "lib.color"
local Field = require "lib.field"

---@class InvadersBackdrop: Flyer
local Backdrop = { star_count = 50, bands = 10, band_height = 30, night = "#04040e", dusk = "#241445", layer = -100 }

---A line of hills across the field, standing on y = 0.
---@param heights number[]
---@return Shape
local function hills(heights)
  local width = Field.right - Field.left
  local points = { { width, 0 }, { 0, 0 } }
  for index, height in ipairs(heights) do
    points[#points + 1] = { (index - 1) / (#heights - 1) * width, -height }
  end
  return shape(points)
end

local FAR_HILLS = hills { 95, 130, 112, 165, 120, 84, 104, 70, 92, 140, 176, 128, 146, 100, 118 }
local NEAR_HILLS = hills { 60, 42, 66, 48, 26, 38, 58, 34, 50, 74, 46 }

function Backdrop:init()
  self.stars = {}
  for index = 1, self.star_count do
    local x = Field.left + (index - math.random()) / self.star_count * (Field.right - Field.left)
    self.stars[index] = vec(x, math.random() * (Field.ground_y - 200))
  end
  self:reloaded()
end

---@param screen Screen
function Backdrop:draw(screen)
  local band = vec(Field.right - Field.left, self.band_height)
  for index, color in ipairs(self.band_colors) do
    screen:fill_rect(vec(Field.left, Field.ground_y - 60 - index * band.y), band, color)
  end
  local size = vec(1.5, 1.5)
  for index, star in ipairs(self.stars) do
    screen:fill_rect(star, size, index % 4 == 0 and "#c8d0ff90" or "#c8d0ff40")
  end
  screen:fill_shape(FAR_HILLS, vec(Field.left, Field.ground_y), 0, 1, "#130e2c")
  screen:fill_shape(NEAR_HILLS, vec(Field.left, Field.ground_y), 0, 1, "#09091a")
end

---Lets an edit to the sky's colours show at once.
function Backdrop:reloaded()
  self.band_colors = {}
  for index = 1, self.bands do
    self.band_colors[index] = Color.mix(self.dusk, self.night, (index - 1) / self.bands)
  end
end

return Backdrop
