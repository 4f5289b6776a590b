-- Plays its `tag` from the Aseprite file that has its kind's name, and leaves if that tag ends. The others extend it.
local Actor = { facing = 1, time = 0 } ---@class MyActor: Flyer

function Actor:init()
  self.animation = require("lib.animation").new(self.kind, self.tag)
end

function Actor:tick(dt, fleets)
  self.time = self.time + dt
  self.animation:play(self.tag)
  if self.animation:tick(dt) and self.animation.ended then
    fleets:remove(self)
  end
end

function Actor:draw(screen)
  screen:sprite(self.animation:sprite(), self.position, vec(self.facing, 1))
end

return Actor
