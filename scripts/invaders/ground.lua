-- The ground. It stops bombs, and notes when an invader has landed on it.

local Art = require "lib.art"
local Field = require "lib.field"

---@class Ground: Flyer
local Ground = { depth = 72, color = "#0b1420", layer = -1, within = { bomb = 0, invader = Field.dot } }

function Ground:init()
  self.position = vec(Field.middle, Field.ground_y + self.depth / 2)
  self.hitbox = space.box(space.width, self.depth)
  self.invaded = false
end

---@param bomb Bomb
---@param fleets Fleets
function Ground:interact_with_bomb(bomb, fleets)
  if bomb:stop(fleets) then
    local at = vec(bomb.position.x, Field.ground_y)
    fleets:add("debris", { position = at, angle = -math.pi / 2, arc = 2, count = 6, color = bomb.color })
  end
end

function Ground:interact_with_invader()
  self.invaded = true
end

---@param screen Screen
function Ground:draw(screen)
  local corner, width = vec(Field.left, Field.ground_y), Field.right - Field.left
  screen:fill_rect(corner, vec(width, self.depth), self.color)
  screen:fill_rect(corner, vec(width, Field.dot), self.invaded and Art.danger or Art.friend)
end

return Ground
