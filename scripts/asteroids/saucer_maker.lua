-- Sends in a saucer when it has seen none for a while, from each side in turn.
-- As the score rises they come sooner, smaller and with a better aim.

local Ease = require "lib.ease"
local Timer = require "lib.timer"

---@class SaucerMaker: Flyer
local SaucerMaker = {
  delay = 16,
  pace_first = 2.5, -- times `delay`, before the first
  pace_late = 0.5, -- times `delay`, at `small_from`
  pace_aim_error = { early = 0.6, late = 0.15 }, -- the saucer's `aim_error` at no score, and at `small_from`
  pace_aim_slowness = { early = 2.4, late = 1 },
  mixed_from = 10000,
  small_from = 30000,
  first_small_chance = 0.25, -- at `mixed_from`, rising evenly to 1 at `small_from`
}

function SaucerMaker:init()
  self.direction = self.direction or 1
  self.timer = Timer.new(self.delay)
end

function SaucerMaker:begin_interactions()
  self.saw_saucer = false
end

function SaucerMaker:interact_with_saucer()
  self.saw_saucer = true
end

---@param dt number
---@param fleets Fleets
function SaucerMaker:tick(dt, fleets)
  if self.saw_saucer then
    self.timer:reset()
    return
  end
  local score = self:current_score(fleets)
  local lateness = score >= self.small_from and 1 or math.max(0, score / self.small_from)
  local pace = self.begun and Ease.lerp(1, self.pace_late, lateness) or self.pace_first
  if self.timer:every(dt, self.delay * pace) then
    fleets:add("saucer", {
      size = math.random() < self:small_chance(score) and "small" or "large",
      direction = self.direction,
      aim_slowness = Ease.lerp(self.pace_aim_slowness.early, self.pace_aim_slowness.late, lateness),
      aim_error = Ease.lerp(self.pace_aim_error.early, self.pace_aim_error.late, lateness),
    })
    self.direction, self.begun = -self.direction, true
  end
end

---The score of the player whose turn it is.
---@param fleets Fleets
---@return number
function SaucerMaker:current_score(fleets)
  for _, keeper in ipairs(fleets:all("score_keeper")) do
    if keeper.playing then
      return keeper.score
    end
  end
  return 0
end

---@param score number
---@return number
function SaucerMaker:small_chance(score)
  if score >= self.small_from then
    return 1
  elseif score < self.mixed_from then
    return 0
  end
  local along = (score - self.mixed_from) / (self.small_from - self.mixed_from)
  return Ease.lerp(self.first_small_chance, 1, along)
end

return SaucerMaker
