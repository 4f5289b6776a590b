-- Whom an enemy should attack: a table of engagement and damage, and the one on top of it.
local expect = require "lib.expect"

---@class ThreatEntry
---@field who any
---@field engagement number
---@field damage number As it stood at `since`.
---@field since number

---@class Threat
---@field entries ThreatEntry[] In order of arrival, which settles ties.
---@field now number
---@field leader ThreatEntry?
---@field reported any The top at the last tick.
local Threat = {
  decay = 0.95, -- What is left of damage after a second.
  overtake = 1.1, -- The share of the top's value that takes its place.
  broadcast_every = 2,
}
Threat.__index = Threat

-- 100 x 1.1 is a hair over 110 in floating point, and 110 must be enough.
local HAIR = 1e-12

---@param threat Threat
---@param who any
---@return ThreatEntry?, integer?
local function find(threat, who)
  for index, entry in ipairs(threat.entries) do
    if rawequal(entry.who, who) then
      return entry, index
    end
  end
end

---@param threat Threat
---@param who any
---@return ThreatEntry
local function find_or_add(threat, who)
  local entry = find(threat, who)
  if not entry then
    entry = { who = who, engagement = 0, damage = 0, since = threat.now }
    table.insert(threat.entries, entry)
  end
  return entry
end

---@param threat Threat
---@param entry ThreatEntry
---@return number
local function damage_now(threat, entry)
  return entry.damage == 0 and 0 or entry.damage * math.pow(threat.decay, threat.now - entry.since)
end

---@param threat Threat
local function choose_leader(threat)
  local best, most, held = nil, 0, 0
  for _, entry in ipairs(threat.entries) do
    local value = math.max(entry.engagement, damage_now(threat, entry))
    if value > most then
      best, most = entry, value
    end
    if entry == threat.leader then
      held = value
    end
  end
  if most >= held * (threat.overtake - HAIR) then
    threat.leader = best
  end
end

---@return Threat
function Threat.new()
  return setmetatable({ entries = {}, now = 0 }, Threat)
end

---Sets how much attention `who` holds just by being there. A level, not a sum.
---@param who any
---@param value number
function Threat:engage(who, value)
  expect.that(who ~= nil and who == who, "threat:engage: who", "a flyer, a name or an id", who)
  expect.amount("threat:engage: value", value)
  find_or_add(self, who).engagement = value
  choose_leader(self)
end

---Adds to what is left of the damage that `who` has done.
---@param who any
---@param amount number
function Threat:damage(who, amount)
  expect.that(who ~= nil and who == who, "threat:damage: who", "a flyer, a name or an id", who)
  expect.amount("threat:damage: amount", amount)
  local entry = find_or_add(self, who)
  entry.damage, entry.since = damage_now(self, entry) + amount, self.now
  choose_leader(self)
end

---@param who any
function Threat:forget(who)
  local _, index = find(self, who)
  if index then
    table.remove(self.entries, index)
    choose_leader(self)
  end
end

---The greater of engagement and damage; 0 for a stranger.
---@param who any
---@return number
function Threat:value(who)
  local entry = find(self, who)
  return entry and math.max(entry.engagement, damage_now(self, entry)) or 0
end

---@return any who Nil when nobody has any threat.
function Threat:top()
  return self.leader and self.leader.who
end

---@param dt number
---@return boolean changed Whether the top is not the one of the last tick.
function Threat:tick(dt)
  expect.amount("threat:tick: dt", dt)
  self.now = self.now + dt
  choose_leader(self)
  local last = self.reported
  self.reported = self:top()
  return not rawequal(last, self.reported)
end

---The figure that an entity gives to `engage`.
---@param entity { engagement: number?, unconscious: boolean? }
---@return number
function Threat.engagement_of(entity)
  return not entity.unconscious and entity.engagement or 0
end

---Call it every cycle. Gives the entity's engagement at once and then every 2 s, and nil in between.
---@param entity table Keeps the countdown, as `broadcast_in`.
---@param dt number
---@return number?
function Threat.broadcast(entity, dt)
  expect.that(type(entity) == "table", "Threat.broadcast: entity", "a table", entity)
  expect.amount("Threat.broadcast: dt", dt)
  entity.broadcast_in = (entity.broadcast_in or 0) - dt
  if entity.broadcast_in > HAIR then
    return nil
  end
  entity.broadcast_in = Threat.broadcast_every
  return Threat.engagement_of(entity)
end

return Threat
