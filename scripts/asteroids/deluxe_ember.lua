-- A red rock that bursts into shrapnel. The shrapnel scores for the player, and never hurts a ship.

local Gunner = require "lib.gunner"

---@class DeluxeEmber: Asteroid
local Ember = {
  extends = "asteroid",
  size = "medium",
  radii = 30,
  points = 150,
  speed = 60,
  splits_into = {},
  bang = "bang_large",
  shrapnel = 12,
  color = "#ff6b3d",
}

---@param screen Screen
function Ember:draw(screen)
  Ember.super.draw(self, screen)
  screen:fill_circle(self.position, 6 + 2 * math.sin(input.now() / 90 + self.id), "#ffc857")
end

---@param fleets Fleets
---@param cause? Flyer
function Ember:explode(fleets, cause)
  Ember.super.explode(self, fleets, cause)
  if not self.burst then
    self.burst = true
    local fields = { owner = "ship", pilot_gun = "shrapnel", lifetime = 0.45, color = self.color }
    Gunner.ring(fleets, self, self.shrapnel, fields)
  end
end

return Ember
