-- A plain bomb, from any column. The other two kinds extend it. Whatever it hits calls `stop`.

local Art = require "lib.art"
local Field = require "lib.field"

---@class Bomb: Flyer
local Bomb = {
  speed = 240,
  size = vec(3, 7) * Field.dot,
  aimed = false, -- whether it drops from the column above the cannon
  armoured = false, -- whether it survives meeting a shot
  frame_time = 0.07,
  color = "#ffd75e",
  within = { shot = 0 },
}

Bomb.frames = Art.picture({
  "#.#.o.#.#.o.",
  ".#.###.#.###",
  ".o..o..o..o.",
  ".o..o..o..o.",
  "###.#.###.#.",
  "############",
  ".#..#..#..#.",
}):frames(3, 7)

function Bomb:init()
  self.position = self.position or vec(Field.middle, Field.top_row_y)
  self.velocity = self.velocity or vec(0, self.speed)
  self.hitbox = space.box(self.size.x, self.size.y)
  self.age = 0
end

---@param dt number
---@param fleets Fleets
function Bomb:move(dt, fleets)
  space.drift(self, dt)
  self.age = self.age + dt
  if self.position.y > space.height then
    self:stop(fleets)
  end
end

---@param shot CannonShot
---@param fleets Fleets
function Bomb:interact_with_shot(shot, fleets)
  if shot:stop(fleets) then
    fleets:add("debris", { position = shot.position, color = { self.color, shot.color } })
    if not self.armoured then
      self:stop(fleets)
    end
  end
end

---@param screen Screen
function Bomb:draw(screen)
  screen:sprite(self.frames[self.age // self.frame_time % #self.frames + 1], self.position, Field.dot, self.color)
end

---@param fleets Fleets
---@return boolean first True only the first time.
function Bomb:stop(fleets)
  return fleets:remove(self)
end

return Bomb
