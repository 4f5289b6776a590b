-- The common guard: keeps its distance and fires a fan of slow bolts.
local art = require "lib.art"

---@class Sentry: Guard
local Sentry = {
  extends = "guard",
  shape = art.sentry,
  color = art.colors.sentry,
  points = 100,
  max_health = 80,
  shot_speed = 270,
  shot_damage = 9,
  bolts = 3,
  spread = 0.24, -- Between one bolt and the next.
}

---@param fleets Fleets
function Sentry:strike(fleets)
  for bolt = 1, self.bolts do
    self:fire(fleets, self.angle + (bolt - (self.bolts + 1) / 2) * self.spread)
  end
  self:say(self.shot_sound)
end

return Sentry
