-- Sends in a saucer when it has seen none for a while, from each side in turn.

local Timer = require "lib.timer"

---@class SaucerMaker: Flyer
local SaucerMaker = {
  delay = 7,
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
  elseif self.timer:every(dt, self.delay) then
    local small = math.random() < self:small_chance(self:current_score(fleets))
    fleets:add("saucer", { size = small and "small" or "large", direction = self.direction })
    self.direction = -self.direction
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
  return self.first_small_chance + (1 - self.first_small_chance) * along
end

return SaucerMaker
