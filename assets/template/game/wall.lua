---@class MyWall: Flyer
local Wall = { hitbox = space.box(64, 64) }
local frames = sprite("sheet"):frames(8, 8)

function Wall:draw(screen)
  screen:sprite(frames[2], self.position, 8)
end

return Wall
