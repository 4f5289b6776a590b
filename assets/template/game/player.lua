-- You. Change something, and save while the game runs.
---@class MyPlayer: Flyer
local Player = { speed = 280, score = 0, hitbox = space.box(40, 40), layer = 1, within = { wall = 0, ghost = 0 } }
local frames = sprite("sheet"):frames(8, 8)

function Player:move(dt)
  self.velocity = input.stick("left", "right", "up", "down") * self.speed
  space.drift(self, dt)
end

function Player:interact_with_wall(wall)
  -- The boxes touch when their centres are 20 + 32 pixels apart. It steps out the shorter way, but ignores the very
  -- corners, or it would catch on the joins between walls.
  local away = self.position - wall.position
  local axis = math.abs(away.x) > math.abs(away.y) and "x" or "y"
  if math.min(math.abs(away.x), math.abs(away.y)) < 44 then
    self.position[axis] = wall.position[axis] + (away[axis] < 0 and -52 or 52)
  end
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
