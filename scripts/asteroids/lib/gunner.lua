-- What everything that shoots, or is shot at, needs to know about missiles.

local Gunner = {}

---How many of an owner's missiles will still be flying after this cycle.
---@param fleets Fleets
---@param owner string
---@return integer
function Gunner.in_flight(fleets, owner)
  local count = 0
  for _, missile in ipairs(fleets:all("missile")) do
    if missile.owner == owner and not missile.spent then
      count = count + 1
    end
  end
  return count
end

---The angle at which a shot meets a moving target, across the edge when that is nearer.
---@param from Vec
---@param target { position: Vec, velocity: Vec? }
---@param speed number The shot's.
---@param head_start? number How far from `from` the shot begins.
---@return number angle Straight at the target if the shot could never catch it.
---@return number seconds Until they meet.
function Gunner.lead(from, target, speed, head_start)
  head_start = head_start or 0
  local offset, velocity = space.offset(from, target.position), target.velocity or vec(0, 0)
  -- They meet when |offset + velocity * t| = head_start + speed * t, a quadratic in t.
  local a = velocity:dot(velocity) - speed * speed
  local half_b = offset:dot(velocity) - head_start * speed
  local c = offset:dot(offset) - head_start * head_start
  local discriminant = half_b * half_b - a * c
  local divisor = discriminant >= 0 and math.sqrt(discriminant) - half_b or 0
  local seconds = divisor > 0 and math.max(0, c / divisor) or 0
  return (offset + velocity * seconds):angle(), seconds
end

---Pays a victim's points if a ship's missile hit it: once, however many did.
---@param fleets Fleets
---@param victim Flyer
---@param cause Flyer?
---@param points number
function Gunner.reward(fleets, victim, cause, points)
  if cause and cause:is("missile") and cause.owner == "ship" and not victim.paid then
    victim.paid = true
    fleets:add("score", { points = points })
  end
end

return Gunner
