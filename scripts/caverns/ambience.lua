-- The sound of the place: a hum that sinks with the depth, and water dripping somewhere.

---@class Ambience: Flyer
local Ambience = { resident = true, drips_a_second = 0.35, pitch_a_depth = 0.06 }

---@param dt number
---@param fleets Fleets
function Ambience:tick(dt, fleets)
  local cave = fleets:first("cave")
  if not cave then
    return
  end
  sound.sustain("hum", nil, 1, math.max(0.5, 1.2 - self.pitch_a_depth * cave.depth))
  if math.random() < self.drips_a_second * dt then
    sound.play("drip", vec(math.random() * space.width, 0), 0.4 + 0.6 * math.random(), 0.7 + 0.6 * math.random())
  end
end

return Ambience
