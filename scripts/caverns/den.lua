-- Marks where the thieves live and leave what they steal.
local art = require "lib.art"

---@class Den: Body
local Den = { extends = "body", layer = -5, radius = 44, color = art.colors.thief }

---@param screen Screen
function Den:paint(screen)
  for ring = 1, 3 do
    screen:fade(0.5 - 0.11 * ring)
    screen:shape(art.web, self.position, 0, self.radius * ring / 3, self.color)
  end
  for spoke = 1, 7 do
    screen:line(self.position, self.position + vec.from_angle(spoke * 2 * math.pi / 7) * (self.radius + 8), self.color)
  end
end

return Den
