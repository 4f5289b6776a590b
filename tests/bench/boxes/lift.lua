local Lift = { hitbox = space.box(48, 8), angle = 0 }

function Lift:move(dt)
  self.angle = self.angle + dt
  self.position = self.position + vec.from_angle(self.angle) * 60 * dt
end

return Lift
