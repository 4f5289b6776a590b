-- Builds on the ship beneath: while its shield is up, nothing that hits it hurts.

---@class ShieldedShip: Ship
local Ship = {
  extends = "ship",
  shield = 0, -- seconds left; a default here also reaches a ship that is already flying
  shield_time = 8,
  shield_warning = 2,
  shield_color = "#9dffa8",
  within = { shield_pickup = 0 },
}

function Ship:interact_with_shield_pickup()
  self.found_shield = true
end

---@param dt number
---@param fleets Fleets
function Ship:tick(dt, fleets)
  Ship.super.tick(self, dt, fleets)
  -- Raised only now, so a rock met in the same cycle kills whether it is older than the pick-up or not.
  self.shield = self.found_shield and self.shield_time or math.max(0, self.shield - dt)
  self.found_shield = false
end

---@param screen Screen
function Ship:draw(screen)
  Ship.super.draw(self, screen)
  local blinked_out = self.shield < self.shield_warning and self.shield % 0.25 < 0.1
  if self.shield > 0 and not blinked_out then
    screen:circle(self.position, self.radius + 10 + math.sin(self.shield * 9), self.shield_color)
  end
end

---@param fleets Fleets
---@param cause? Flyer Nil for a bad hyperspace jump, which no shield helps with.
function Ship:explode(fleets, cause)
  if self.shield > 0 and cause then
    sound.play("hit", self.position)
  else
    Ship.super.explode(self, fleets, cause)
  end
end

return Ship
