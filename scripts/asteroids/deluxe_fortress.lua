-- The last boss: a mothership inside a turning ring of armour, which lays mines.

---@class DeluxeFortress: DeluxeBoss
local Fortress = {
  extends = "deluxe_boss",
  hits = 45,
  points = 8000,
  plates = 9,
  muzzle_gap = 80, -- outside its armour
  sweep = vec(320, 20),
  top_speed = 80,
  attacks = { "fan", "lay_mine", "ring", "fan", "release" },
  color = "#ff6b5e",
}

---@param fleets Fleets
function Fortress:init(fleets)
  Fortress.super.init(self, fleets)
  for plate = 1, self.plates do
    fleets:add("deluxe_plate", { wearer = self, bearing = plate / self.plates * 2 * math.pi })
  end
end

---@param fleets Fleets
function Fortress:lay_mine(fleets)
  fleets:add("deluxe_mine", { position = self.position })
end

return Fortress
