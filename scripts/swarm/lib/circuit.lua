-- The urge that keeps a boid racing round a place at a set distance. It runs for hundreds of boids in a cycle, so it
-- takes and gives plain numbers.

local STIFFNESS = 22.0 -- A boid this far off its track heads for it as much as along it.
local PULL = 1.25 -- Multiplies a boid's loyalty.
local sqrt = math.sqrt

---@param boid Boid
---@param dx number From the boid to the place.
---@param dy number
---@param radius number
---@param spin integer 1 or -1.
---@return number x
---@return number y
return function(boid, dx, dy, radius, spin)
  local room = 1 - boid.neighbors / boid.crowd
  if room <= 0 then
    return 0.0, 0.0
  end
  local distance = sqrt(dx * dx + dy * dy) + 1.0
  local off = distance - radius
  local scale = boid.loyalty * PULL * room / distance / sqrt(off * off + STIFFNESS * STIFFNESS)
  local inward, round = off * scale, spin * STIFFNESS * scale
  return dx * inward + dy * round, dy * inward - dx * round
end
