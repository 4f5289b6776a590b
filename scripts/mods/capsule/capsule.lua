-- Falls from where an invader was. The cannon that catches it is boosted.

local Art = require "lib.art"
local Field = require "lib.field"

---@class Capsule: Flyer
local Capsule = { radius = 10, speed = 170, color = Art.accent, within = { cannon = 0 }, move = space.drift }

function Capsule:init()
  self.position, self.velocity = self.position or vec(Field.middle, Field.top), vec(0, self.speed)
end

---@param cannon BoostedCannon
---@param fleets Fleets
function Capsule:interact_with_cannon(cannon, fleets)
  if fleets:remove(self) then
    cannon:boost()
    fleets:add("caption", { position = self.position - vec(0, 30), text = "RAPID" })
  end
end

---@param _dt number
---@param fleets Fleets
function Capsule:tick(_dt, fleets)
  if self.position.y > Field.ground_y then
    fleets:remove(self)
  end
end

---@param screen Screen
function Capsule:draw(screen)
  screen:fill_circle(self.position, self.radius, self.color)
  screen:text("3", self.position - vec(0, 6), 12, "black", "center")
end

return Capsule
