-- You. Change something, and save while the game runs.

---@class Player: Flyer
local Player = { radius = 14, push = 900, drag = 2, color = "cyan", within = { star = 0 } }

local directions = { left = vec(-1, 0), right = vec(1, 0), up = vec(0, -1), down = vec(0, 1) }

function Player:init()
  self.position = self.position or vec(space.width / 2, space.height / 2)
  self.velocity = vec(0, 0)
  self.stars = 0
end

---@param dt number
function Player:move(dt)
  for action, direction in pairs(directions) do
    if input.down(action) then
      self.velocity = self.velocity + direction * (self.push * dt)
    end
  end
  self.velocity = self.velocity * (1 - self.drag * dt)
  space.drift(self, dt)
end

function Player:interact_with_star()
  self.stars = self.stars + 1
end

---@param screen Screen
function Player:draw(screen)
  screen:circle(self.position, self.radius, self.color)
  screen:text("STARS " .. self.stars, vec(24, 24), 24)
end

return Player
