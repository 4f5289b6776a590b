local GoldCoin = {}

function GoldCoin:reloaded()
  self.reloads = (self.reloads or 0) + 1
end

function GoldCoin:draw(screen)
  if self.map then
    self.map:draw_object(screen, self)
  end
end

return GoldCoin
