-- One invader. It stands still until the march tells it to step.

local Breeds = require "lib.breeds"
local Field = require "lib.field"
local Tween = require "lib.tween"
local Voice = require "lib.voice"
local expect = require "lib.expect"

---@class Invader: Flyer
---@field points? integer Its breed's by default, like `color`.
local Invader = {
  breed = "chomper",
  column = 1, -- only the lowest of a column drops bombs
  entrance_delay = 0,
  within = { shot = 0, cannon = 0 },
}

function Invader:init()
  local breed = Breeds[self.breed]
  expect.that(breed, "an invader's breed", '"chomper", "moth" or "watcher"', self.breed)
  self.position = self.position or vec(Field.middle, Field.top_row_y)
  self.hitbox = self.hitbox or space.box(breed.frames[1].width * Field.dot, breed.frames[1].height * Field.dot)
  self.steps, self.scale, self.tweens = 0, 0, Tween.new(self)
  self.tweens:to(0.25, { scale = 1 }, { ease = "out_back", delay = self.entrance_delay })
end

---@param shot CannonShot
---@param fleets Fleets
function Invader:interact_with_shot(shot, fleets)
  if shot:stop(fleets) then
    fleets:add("score", { points = self.points or Breeds[self.breed].points })
    self:explode(fleets)
  end
end

---@param cannon Cannon
---@param fleets Fleets
function Invader:interact_with_cannon(cannon, fleets)
  cannon:explode(fleets)
end

---@param dt number
function Invader:tick(dt)
  if self.scale ~= 1 then
    self.tweens:tick(dt)
  end
end

---@param screen Screen
function Invader:draw(screen)
  if self.scale > 0 then
    screen:sprite(self:picture(), self.position, self.scale * Field.dot, self.color or Breeds[self.breed].color)
  end
end

---@return Sprite
function Invader:picture()
  local frames = Breeds[self.breed].frames
  return frames[self.steps % #frames + 1]
end

---@param offset Vec
function Invader:step(offset)
  self.position, self.steps = self.position + offset, self.steps + 1
end

---@param fleets Fleets
function Invader:explode(fleets)
  if fleets:remove(self) then
    self.dead = true
    Voice.play(fleets, "squash", self.position)
    local color = self.color or Breeds[self.breed].color
    fleets:add("debris", { position = self.position, count = 16, ring = 30, color = { color, color, "white" } })
  end
end

return Invader
