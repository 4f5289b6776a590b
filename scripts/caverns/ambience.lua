-- The sound of the place: a hum that sinks with the depth, and water dripping somewhere.

---@class Ambience: Flyer
local Ambience = {
  resident = true,
  drips_a_second = 0.35,
  hum_semitones = { 0, -2, -4, -5, -7 }, -- At each depth. They go down the scale of the music, from its A.
}

---@param dt number
---@param fleets Fleets
function Ambience:tick(dt, fleets)
  local cave = fleets:first("cave")
  if not cave then
    return
  end
  local semitones = self.hum_semitones[math.min(cave.depth, #self.hum_semitones)]
  sound.sustain("hum", nil, 1, math.pow(2, semitones / 12))
  if math.random() < self.drips_a_second * dt then
    sound.play("drip", vec(math.random() * space.width, 0), 0.4 + 0.6 * math.random(), 0.7 + 0.6 * math.random())
  end
end

return Ambience
