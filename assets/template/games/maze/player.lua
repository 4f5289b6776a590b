-- You. Change something, and save while the game runs.
---@class MyPlayer: Flyer
local Player = { speed = 280, score = 0, hitbox = space.box(40, 40), layer = 1, within = { ghost = 0 } }
local frames = sprite("sheet"):frames(8, 8)

function Player:move(dt)
  local velocity = input.stick("left", "right", "up", "down") * self.speed
  self.map:move(self, velocity * dt, { solid = "#", top_down = true })
end

function Player:interact_with_ghost(_, fleets)
  sound.play("bang_large")
  fleets:insert_coin("title", { score = self.score })
end

function Player:draw(screen)
  screen:sprite(frames[1], self.position, 5)
  screen:text("SCORE " .. self.score, vec(24, 20), 24)
end

return Player
