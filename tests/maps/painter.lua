local Painter = {}

function Painter:draw(screen)
  self.map:draw(screen, self.only)
end

return Painter
