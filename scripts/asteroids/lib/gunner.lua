-- What everything that shoots, or is shot at, needs to know about missiles.

local Gunner = {}

---How many of an owner's missiles will still be flying after this cycle.
---@param fleets Fleets
---@param owner string
---@param gun? any Counts only the missiles with this `pilot_gun`; false counts those with none.
---@return integer
function Gunner.in_flight(fleets, owner, gun)
  local count = 0
  for _, missile in ipairs(fleets:all("missile")) do
    if missile.owner == owner and not missile.spent and (gun == nil or gun == (missile.pilot_gun or false)) then
      count = count + 1
    end
  end
  return count
end

---Whether a missile passes through this ship: a team-mate's does, and in a duel the ship's own.
---@param missile Missile
---@param ship Ship
---@return boolean
function Gunner.spares(missile, ship)
  local is_own = missile.pilot_gun == ship.pilot_gun
  return missile.owner == "ship" and is_own == (ship.has_rivals or false)
end

---@param fleets Fleets
---@param from Vec
---@return Ship? ship Nil when there is none.
function Gunner.nearest_ship(fleets, from)
  local nearest, least = nil, math.huge
  for _, ship in ipairs(fleets:all("ship")) do
    local distance = space.distance(from, ship.position)
    if distance < least then
      nearest, least = ship, distance
    end
  end
  return nearest
end

---Fires missiles evenly all round a flyer.
---@param fleets Fleets
---@param shooter Flyer
---@param count integer
---@param fields table What each missile is given, such as its `owner`.
function Gunner.ring(fleets, shooter, count, fields)
  local first = math.random()
  for shot = 1, count do
    local missile = { shooter = shooter, angle = (first + shot) / count * 2 * math.pi }
    for name, value in pairs(fields) do
      missile[name] = value
    end
    fleets:add("missile", missile)
  end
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
