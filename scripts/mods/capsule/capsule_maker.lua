-- Watches the invaders, and drops a capsule where every tenth one fell.

---@class CapsuleMaker: Flyer
---@field invaders Flyer[] Those of the last cycle.
local CapsuleMaker = { resident = true, every = 10, fallen = 0, invaders = {} }

---@param _dt number
---@param fleets Fleets
function CapsuleMaker:tick(_dt, fleets)
  for _, invader in ipairs(self.invaders) do
    if not fleets:has(invader) then
      self.fallen = self.fallen + 1
      if self.fallen % self.every == 0 then
        fleets:add("capsule", { position = invader.position })
      end
    end
  end
  self.invaders = fleets:all("invader")
end

return CapsuleMaker
