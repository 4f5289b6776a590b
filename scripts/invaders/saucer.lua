-- The saucer. It crosses above the invaders once, and is worth whatever its maker last told it.

local Art = require "lib.art"
local Field = require "lib.field"
local Voice = require "lib.voice"

---@class InvadersSaucer: Flyer
local Saucer = {
  direction = 1, -- 1 crosses to the right, -1 to the left
  speed = 120,
  points = 100,
  hitbox = space.box(16 * Field.dot, 7 * Field.dot),
  color = Art.danger,
  within = { shot = 0 },
}

-- From the middle of the field to where it is hidden behind a panel.
local REACH = Field.right - Field.middle + 8 * Field.dot

function Saucer:init()
  self.position = self.position or vec(Field.middle - self.direction * REACH, Field.saucer_y)
  self.velocity = self.velocity or vec(self.direction * self.speed, 0)
end

---@param dt number
---@param fleets Fleets
function Saucer:move(dt, fleets)
  space.drift(self, dt)
  if math.abs(self.position.x - Field.middle) > REACH then
    fleets:remove(self)
  end
  Voice.sustain(fleets, "siren", self.position)
end

---@param shot CannonShot
---@param fleets Fleets
function Saucer:interact_with_shot(shot, fleets)
  if shot:stop(fleets) and fleets:remove(self) then
    Voice.play(fleets, "prize", self.position)
    fleets:add("score", { points = self.points })
    fleets:add("caption", { position = self.position, text = self.points })
    fleets:add("debris", { position = self.position, count = 30, ring = 70, color = { self.color, Art.accent } })
  end
end

---@param screen Screen
function Saucer:draw(screen)
  screen:sprite(Art.saucer, self.position, Field.dot, self.color)
end

return Saucer
