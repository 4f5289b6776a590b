-- Carries `points` to the expedition, once, and floats them (or a `text`) where they were won.
local Ease = require "lib.ease"

---@class CavernScore: Body
local Score = { extends = "body", layer = 5, points = 0, life = 1.1, rise = 34 }

---@param expedition Expedition
function Score:interact_with_expedition(expedition)
  if not self.counted then
    self.counted, expedition.score = true, expedition.score + self.points
  end
end

---@param _ number
---@param fleets Fleets
function Score:tick(_, fleets)
  if self.age >= self.life then
    fleets:remove(self)
  end
end

---@param screen Screen
function Score:paint(screen)
  screen:fade(Ease.clamp(2 * (1 - self.age / self.life), 0, 1))
  screen:text(self.text or self.points, self.position + vec(0, -20 - self.rise * self.age), 12, self.color, "center")
end

return Score
