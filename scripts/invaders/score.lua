-- Points on their way to the keeper: `fleets:add("score", { points = 500 })`.

local expect = require "lib.expect"

---@class InvadersScore: Flyer
local Score = { points = 0 }

function Score:init()
  self.points = expect.whole("a score's points", self.points, 0)
end

---@param _keeper InvadersScoreKeeper
---@param fleets Fleets
function Score:interact_with_score_keeper(_keeper, fleets)
  fleets:remove(self)
end

return Score
