-- A sentry leaves `pieces` splinters when it falls.

---@class SplittingSentry: Sentry
local Sentry = { extends = "sentry", pieces = 2, scatter_speed = 220 }

---@param fleets Fleets
function Sentry:fall(fleets)
  Sentry.super.fall(self, fleets)
  for piece = 1, self.pieces do
    local away = vec.from_angle(self.angle + (piece - 0.5) / self.pieces * 2 * math.pi)
    self:emit(fleets, "splinter", { velocity = away * self.scatter_speed, angle = self.angle, vigor = self.vigor })
  end
end

return Sentry
