-- Gives the ship a key that drops a decoy, and a line that says when it is ready.
local key_names = require "lib.key_names"

---@class DecoyShip: SwarmShip
local Ship = { extends = "ship", decoy_every = 12, until_decoy = 0 }

---@param dt number
---@param fleets Fleets
function Ship:tick(dt, fleets)
  Ship.super.tick(self, dt, fleets)
  self.until_decoy = self.until_decoy - dt
  if self.until_decoy <= 0 and input.pressed("decoy") then
    self.until_decoy = self.decoy_every
    fleets:add("decoy", { position = self.position })
    sound.play("pickup", self.position)
  end
end

---@param screen Screen
function Ship:draw(screen)
  Ship.super.draw(self, screen)
  screen:fade(self.until_decoy <= 0 and 1 or 0.25)
  screen:text(key_names("decoy") .. " DECOY", vec(space.width - 330, 19), 12, "orange", "right")
end

return Ship
