-- The cannon's shot. Whatever it hits calls `stop`.

local Art = require "lib.art"
local Field = require "lib.field"

---@class CannonShot: Flyer
local Shot = {
  speed = 720,
  size = vec(1, 4) * Field.dot,
  color = Art.bright,
  move = space.drift,
}

function Shot:init()
  self.position = self.position or vec(Field.middle, Field.cannon_y)
  self.velocity = self.velocity or vec(0, -self.speed)
  self.hitbox = space.box(self.size.x, self.size.y)
end

---@param _dt number
---@param fleets Fleets
function Shot:tick(_dt, fleets)
  if self.position.y < Field.top and self:stop(fleets) then
    fleets:add("debris", { position = self.position, count = 5, speed = 120, color = Art.danger })
  end
end

---@param screen Screen
function Shot:draw(screen)
  screen:fill_rect(self.position - self.size / 2, self.size, self.color)
end

---@param fleets Fleets
---@return boolean first True only the first time, so that one shot hits one thing.
function Shot:stop(fleets)
  return fleets:remove(self)
end

return Shot
