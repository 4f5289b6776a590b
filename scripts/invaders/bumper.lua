-- An unseen post at one side of the field. When an invader touches it, it sends the march the other way.

local Field = require "lib.field"

---@class Bumper: Flyer
local Bumper = {
  direction = 1, -- the way that it sends them
  hitbox = space.box(16 * Field.dot, 768),
  within = { invader = 0 },
}

function Bumper:init()
  self.position = self.position or vec(Field.left, space.height / 2)
end

---@param _invader Invader
---@param fleets Fleets
function Bumper:interact_with_invader(_invader, fleets)
  for _, march in ipairs(fleets:all("march")) do
    march:head(self.direction)
  end
end

return Bumper
