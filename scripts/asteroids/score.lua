-- Points on their way to a keeper: `fleets:add("score", { points = 500 })`.

---@class Score: Flyer
local Score = { points = 0 }

function Score:init()
  if type(self.points) ~= "number" or self.points ~= self.points or math.abs(self.points) == math.huge then
    error(("a score's points must be a finite number, not %q"):format(tostring(self.points)))
  end
end

---@param _keeper ScoreKeeper
---@param fleets Fleets
function Score:interact_with_score_keeper(_keeper, fleets)
  fleets:remove(self)
end

return Score
