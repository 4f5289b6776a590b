-- A green rock that leaves a pick-up, and ordinary pieces.

---@class DeluxeGeode: Asteroid
local Geode = { extends = "asteroid", radii = 38, splits_into = {}, color = "#9dffa8" }

---@param fleets Fleets
---@param cause? Flyer
function Geode:explode(fleets, cause)
  Geode.super.explode(self, fleets, cause)
  if not self.opened then
    self.opened = true
    fleets:add("deluxe_pickup", { position = self.position })
    for _ = 1, self.pieces do
      fleets:add("asteroid", { size = "small", position = self.position })
    end
  end
end

return Geode
