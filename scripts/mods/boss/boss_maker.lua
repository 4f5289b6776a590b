-- Sends in a boss soon after the coin, and another some time after each is beaten.

local Timer = require "lib.timer"

---@class BossMaker: Flyer
local BossMaker = { resident = true, first_delay = 5, delay = 40 }

function BossMaker:init()
  self.timer = Timer.new(self.first_delay)
end

---@param dt number
---@param fleets Fleets
function BossMaker:tick(dt, fleets)
  if fleets:count("boss") == 0 and self.timer:tick(dt) then
    self.timer:reset(self.delay)
    fleets:add("boss")
    sound.play("alarm")
  end
end

return BossMaker
