-- Sends a saucer now and then. As in 1978, the count of the player's shots decides its side and its worth:
-- the 23rd shot of a wave earns 300, and so does every 15th before and after it.

local Timer = require "lib.timer"

---@class InvadersSaucerMaker: Flyer
local SaucerMaker = {
  delay = 25,
  fewest_invaders = 8, -- none comes with fewer
  worth = { 50, 50, 100, 150, 100, 100, 50, 300, 100, 100, 100, 50, 150, 100, 100 },
}

function SaucerMaker:init()
  self.timer, self.shots, self.last_shot_id = Timer.new(self.delay), 0, 0
end

---@param shot CannonShot
function SaucerMaker:interact_with_shot(shot)
  if shot.id > self.last_shot_id then
    self.shots, self.last_shot_id = self.shots + 1, shot.id
  end
end

---@param dt number
---@param fleets Fleets
function SaucerMaker:tick(dt, fleets)
  for _, saucer in ipairs(fleets:all("saucer")) do
    saucer.points = self.worth[(self.shots - 1) % #self.worth + 1]
  end
  local invaders = fleets:count("invader")
  if invaders == 0 then
    self.shots = 0
    self.timer:reset()
  elseif fleets:count("cannon") > 0 and self.timer:every(dt, self.delay) and invaders >= self.fewest_invaders then
    fleets:add("saucer", { direction = self.shots % 2 == 0 and 1 or -1 })
  end
end

return SaucerMaker
