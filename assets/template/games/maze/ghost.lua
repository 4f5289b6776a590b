-- It floats through walls towards the player, faster and faster.
---@class MyGhost: Flyer
local Ghost = { speed = 70, quickening = 2.5, radius = 14, layer = 2 }
local frames = sprite("sheet"):frames(8, 8)

function Ghost:interact_with_player(player)
  self.speed = self.speed + self.quickening * space.dt
  self.position = self.position + (player.position - self.position):limited(self.speed * space.dt)
end

function Ghost:draw(screen)
  screen:sprite(frames[4], self.position, 6)
end

return Ghost
