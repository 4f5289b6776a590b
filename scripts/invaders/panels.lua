-- The blank panels at the sides, which hide whatever leaves the field. Other flyers write on them.

local Field = require "lib.field"

---@class Panels: Flyer
local Panels = { color = "#090a18", edge_color = "#272c52", layer = 10 }

---@param screen Screen
function Panels:draw(screen)
  screen:camera()
  screen:fill_rect(vec(0, 0), vec(Field.left, space.height), self.color)
  screen:fill_rect(vec(Field.right, 0), vec(space.width - Field.right, space.height), self.color)
  for _, x in ipairs { Field.left, Field.right } do
    screen:line(vec(x, 0), vec(x, space.height), self.edge_color)
  end
end

return Panels
