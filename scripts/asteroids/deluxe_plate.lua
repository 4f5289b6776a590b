-- A piece of the fortress's armour. It circles its `wearer`, and flies off when that is destroyed.

---@class DeluxePlate: DeluxeIron
---@field wearer? Flyer
local Plate = {
  extends = "deluxe_iron",
  size = "medium",
  hits = 4,
  splits_into = {},
  bearing = 0,
  distance = 100,
  orbit_rate = 0.6, -- radians a second
}

---@param fleets Fleets
function Plate:init(fleets)
  if self.wearer then
    self.position = self:place()
  end
  Plate.super.init(self, fleets)
end

---@param dt number
---@param fleets Fleets
function Plate:move(dt, fleets)
  if fleets:has(self.wearer) then
    self.bearing = self.bearing + self.orbit_rate * dt
    self.velocity = (space.offset(self.position, self:place()) / dt):limited(200)
  end
  Plate.super.move(self, dt, fleets)
end

---@return Vec
function Plate:place()
  return space.wrap(self.wearer.position + vec.from_angle(self.bearing) * self.distance)
end

return Plate
