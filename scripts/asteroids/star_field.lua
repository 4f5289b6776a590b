-- Faint stars behind everything.

---@class StarField: Flyer
local StarField = {
  count = 36,
  colors = { "#9db8ff88", "#ffffff60", "#ffe2b878", "#9db8ff58", "#ffffffa8" },
  star_radius = 1,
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

---@param screen Screen
function StarField:draw(screen)
  local stars, colors, radius = self.stars, self.colors, self.star_radius
  for index = 1, #stars do
    screen:fill_circle(stars[index], radius, colors[index % #colors + 1])
  end
end

---Lets an edit to `count` show at once.
function StarField:reloaded()
  if #self.stars ~= self.count then
    self:init()
  end
end

return StarField
