-- Worth points once it has grown. Taking it starts it growing again.
---@class MyGem: Flyer
local Gem = { points = 10, grow_time = 12, grown = 1, radius = 16, within = { player = 0 } }
local frames = sprite("sheet"):frames(8, 8)

function Gem:interact_with_player(player)
  if self.grown == 1 then
    self.grown, player.score = 0, player.score + self.points
    sound.play("pickup", self.position)
  end
end

function Gem:tick(dt)
  self.grown = math.min(1, self.grown + dt / self.grow_time)
end

function Gem:draw(screen)
  screen:sprite(frames[3], self.position, self.grown == 1 and 4 or 1)
end

return Gem
