-- The player's cannon.

local Art = require "lib.art"
local Ease = require "lib.ease"
local Field = require "lib.field"
local Voice = require "lib.voice"

---@class Cannon: Flyer
local Cannon = {
  speed = 210,
  margin = 10 * Field.dot, -- the nearest that its middle comes to a side
  max_shots = 1,
  hitbox = space.box(13 * Field.dot, 8 * Field.dot),
  color = Art.friend,
  layer = 1,
  within = { bomb = 0 },
}

function Cannon:init()
  self.position = self.position or vec(Field.left + 16 * Field.dot, Field.cannon_y)
  self.recoil = 0
end

---@param dt number
---@param fleets Fleets
function Cannon:move(dt, fleets)
  local direction
  direction, self.firing = self:controls(fleets)
  local x = self.position.x + direction * self.speed * dt
  self.position = vec(Ease.clamp(x, Field.left + self.margin, Field.right - self.margin), self.position.y)
  self.recoil = Ease.approach(self.recoil, 0, 40 * dt)
end

---@param bomb Bomb
---@param fleets Fleets
function Cannon:interact_with_bomb(bomb, fleets)
  bomb:stop(fleets)
  self:explode(fleets)
end

---@param _dt number
---@param fleets Fleets
function Cannon:tick(_dt, fleets)
  if self.firing and fleets:count("shot") < self.max_shots then
    self:fire(fleets)
  end
end

---@param screen Screen
function Cannon:draw(screen)
  screen:sprite(Art.cannon, self.position + vec(0, self.recoil), Field.dot, self.color)
end

---What the player wants in this cycle.
---@param _fleets Fleets
---@return number direction From -1 for left to 1 for right.
---@return boolean fire
function Cannon:controls(_fleets)
  return input.value("right") - input.value("left"), input.down("fire")
end

---Every shot goes through here.
---@param fleets Fleets
---@return CannonShot
function Cannon:fire(fleets)
  self.recoil = 4
  Voice.play(fleets, "laser", self.position)
  return fleets:add("shot", { position = self.position - vec(0, 4 * Field.dot) })
end

---@param fleets Fleets
function Cannon:explode(fleets)
  if fleets:remove(self) then
    fleets:add("wreck", { position = self.position, color = self.color })
  end
end

return Cannon
