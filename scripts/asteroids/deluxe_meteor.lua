-- A small, fast rock that falls down the screen once.

local Timer = require "lib.timer"

---@class DeluxeMeteor: Asteroid
local Meteor = { extends = "asteroid", size = "small", points = 300, top_spin = 8, tail_time = 0.2, color = "#ff9b3d" }

---@param fleets Fleets
function Meteor:init(fleets)
  Meteor.super.init(self, fleets)
  self.life = Timer.new(space.height / math.max(100, math.abs(self.velocity.y)))
end

---@param dt number
---@param fleets Fleets
function Meteor:tick(dt, fleets)
  Meteor.super.tick(self, dt, fleets)
  if self.life:tick(dt) then
    fleets:remove(self)
  end
end

---@param screen Screen
function Meteor:draw(screen)
  local tail = self.position - self.velocity * math.min(self.life.elapsed, self.tail_time)
  local side = self.velocity:normalized():rotated(math.pi / 2) * self.radius
  screen:line(self.position + side, tail, self.color)
  screen:line(self.position - side, tail, self.color)
  Meteor.super.draw(self, screen)
end

return Meteor
