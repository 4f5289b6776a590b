-- Credits its points, times the multiplier, as it is added. Given a position, it also shows them there for a moment.
local palette = require "lib.palette"

---@class SwarmScore: Flyer
---@field age number
local Score = { layer = 4, points = 0, multiplied = true, seconds = 1.5 }

---@param fleets Fleets
function Score:init(fleets)
  self.age = self.position and 0 or self.seconds
  local nerve = self.multiplied and fleets:first("wild_nerve")
  self.points = self.points * (nerve and nerve:multiplier() or 1)
  for _, keeper in ipairs(fleets:all("score_keeper")) do
    keeper:credit(self.points)
  end
end

---@param dt number
---@param fleets Fleets
function Score:tick(dt, fleets)
  self.age = self.age + dt
  if self.age >= self.seconds then
    fleets:remove(self)
  end
end

---@param screen Screen
function Score:draw(screen)
  if self.position then
    screen:fade(1 - self.age / self.seconds)
    screen:text(self.points, self.position - vec(0, 10 + 30 * self.age), 20, palette.text, "center")
  end
end

return Score
