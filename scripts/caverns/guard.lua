-- Attacks whoever threatens it most. Each class extends this with its own numbers, `shape`, and `strike` or `attack`.
local Machine = require "lib.machine"
local Sequence = require "lib.sequence"
local Threat = require "lib.threat"
local aggro = require "lib.aggro"
local art = require "lib.art"
local moves = require "lib.moves"
local senses = require "lib.senses"

---@class Guard: Enemy
---@field threat Threat
---@field target Ally?
---@field attack Action
---@field haste number `fury` while it is after the ship, and otherwise 1.
---@field provoked CavernShip? The ship, in the cycle in which its shot turned this guard.
local Guard = {
  extends = "enemy",
  layer = 1,
  radius = 14,
  max_health = 70,
  vigor = 1, -- Multiplies its health and the pace of its attacks.
  speed = 130,
  agility = 4,
  turn_rate = 3.5,
  roam = 90,
  doze_margin = 120, -- On patrol this far outside the view, it does not think.
  sight = 350,
  look_every = 0.2,
  leash = 17, -- It forgets whoever is more than this many cells' walk away.
  shield_arc = 1.1, -- Each side of its nose.
  shield_leak = 0.3, -- The share of a blow that gets through. All of it counts as threat.
  range = 260,
  lead = 0.7,
  wind_up_time = 0.5,
  aim_lock = 0,
  rest_time = 1.1,
  ambush = 2, -- Multiplies a blow in the back from an ally that it is not after, and its points if it falls so.
  fury = 1.7, -- Multiplies its speed and the pace of its attacks while it is after the ship.
  fury_shot = 1.4, -- Multiplies the speed of its bolts meanwhile.
  haste = 1,
  call_reach = 10, -- Shot into turning on the ship, it calls the guards within this many cells' walk.
  threat_decay = 0.88,
}

---On seeing one ally it takes note of them all, without waiting for their next broadcast.
---@param guard Guard
---@param _ number
---@param fleets Fleets
local function keep_watch(guard, _, fleets)
  if guard.age < guard.look_at then
    return
  end
  guard.look_at = guard.age + guard.look_every
  local allies = fleets:all("ally")
  for _ = 1, 2 do
    for _, ally in ipairs(allies) do
      guard:hear(ally, Threat.engagement_of(ally))
    end
    if not guard.threat:top() then
      return
    end
  end
end

---@param guard Guard
---@return boolean
local function is_threatened(guard)
  return guard.threat:top() ~= nil
end

---@param guard Guard
---@return boolean
local function is_left_alone(guard)
  return not guard.target and not guard.threat:top()
end

Guard.mind = Machine.new {
  start = "patrol",
  attributes = { tension = 0, look_at = 0, turned_at = -100, blocked_at = -100 },
  transitions = { { to = "fight", when = is_threatened } },
  states = {
    patrol = { behaviours = { moves.wander, keep_watch } },
    fight = { action = aggro, transitions = { { to = "go_home", when = is_left_alone } } },
    go_home = {
      behaviours = { keep_watch },
      action = moves.move_to("home", 60),
      transitions = { { to = "patrol", on = "done" }, { to = "patrol", on = "failed" } },
    },
  },
}

Guard.attack = Sequence.new {
  moves.close_in,
  moves.turn,
  moves.wind_up,
  Sequence.call("strike"),
  moves.sidle,
  cleanup = function(guard)
    guard.tension = 0
  end,
}

---@param fleets Fleets
function Guard:init(fleets)
  self.max_health = self.max_health * self.vigor
  self.threat = Threat.new()
  self.threat.decay = self.threat_decay
  Guard.super.init(self, fleets)
end

---@param broadcast Broadcast
function Guard:interact_with_broadcast(broadcast)
  self:hear(broadcast.from, broadcast.level)
end

---@param dt number
---@param fleets Fleets
function Guard:tick(dt, fleets)
  if self.provoked and self.health > 0 then
    self:emit(fleets, "deep_alarm", { ship = self.provoked, crier = self, earshot = self.call_reach })
    self.provoked = nil
  end
  local calm = self.state == "patrol" and self.home and self.cave and not self.threat:top()
  if not calm or self.cave:shows(self.position, self.doze_margin) then
    Guard.super.tick(self, dt, fleets)
  end
end

---@param screen Screen
function Guard:paint(screen)
  if self.target then
    self:paint_intent(screen, self.target)
  end
  Guard.super.paint(self, screen)
  if self.shield_leak < 1 then
    local struck = self.age - self.blocked_at < 0.12
    screen:fade(struck and 1 or self.target and 0.8 or 0.4)
    art.shield(screen, self.position, self.angle, self.radius + 8, self.shield_arc, struck and "white" or self.color)
    screen:fade()
  end
  if self.tension > 0 then
    screen:fill_circle(self.position, 1 + self.radius * 0.45 * self.tension, "white")
  end
end

---A line to whom it is after, and a meter of how near the runner-up is to taking over.
---@param screen Screen
---@param target Ally
function Guard:paint_intent(screen, target)
  local fresh = self.age - self.turned_at < 0.7
  screen:fade(fresh and 1 or target.threat_light)
  art.tether(screen, self.position, target.position, self.age, target.threat_color, target.threat_light + 0.2)
  screen:fade()
  local above = self.position + vec(0, -self.radius - 20)
  if fresh then
    screen:text("!", above + vec(0, -24), 18, target.threat_color, "center")
  end
  local rival, most = nil, 0
  for _, entry in ipairs(self.threat.entries) do
    local value = entry.who ~= target and self.threat:value(entry.who) or 0
    if value > most then
      rival, most = entry.who, value
    end
  end
  if rival then
    local share = most / (self.threat:value(target) * self.threat.overtake)
    screen:fill_rect(above + vec(-16, 0), vec(32, 4), target.threat_color)
    screen:fill_rect(above + vec(-16, 0), vec(32 * math.min(1, share), 4), rival.threat_color)
  end
end

---Takes an ally's engagement if it is in sight, or in earshot during a fight. Otherwise forgets it.
---@param ally Ally
---@param level number
function Guard:hear(ally, level)
  local heard = level > 0 and self:sees(ally.position, self.sight)
  if level > 0 and not heard and self.threat:top() then
    heard = senses.within_walk(self, ally.position, self.leash)
  end
  if heard then
    self.threat:engage(ally, level)
  else
    self.threat:forget(ally)
  end
end

---@param target Ally?
function Guard:turn_on(target)
  if target then
    self:say(target:is("ship") and "spotted" or "lured")
  end
  self.target, self.turned_at = target, self.age
  self.haste = target and target:is("ship") and self.fury or 1
  -- Its line shows even when it is out of view.
  self.paint_reach = target and self.sight or nil
end

---@param fleets Fleets
---@param angle number
---@return CavernShot shot
function Guard:fire(fleets, angle)
  local shot = Guard.super.fire(self, fleets, angle)
  shot.velocity = shot.velocity * (self.haste > 1 and self.fury_shot or 1)
  return shot
end

---@param fleets Fleets
function Guard:strike(fleets)
  self:fire(fleets, self.angle)
  self:say(self.shot_sound)
end

---@param fleets Fleets
---@param amount number
---@param by? Flyer
---@param direction? Vec
function Guard:hurt(fleets, amount, by, direction)
  local top = self.threat:top()
  if by and by:is("ally") then
    self.threat:damage(by, amount * (by.loudness or 1))
  end
  if by and by:is("ship") then
    amount = amount * (senses.unaware(self, by, direction) and self.ambush or 1)
    if top ~= by and self.threat:top() == by then
      self.provoked = by --[[@as CavernShip]]
    end
  end
  local blocked = senses.faces(self, direction) and self.shield_leak < 1
  if blocked and self.health > amount * self.shield_leak then
    self.health, self.blocked_at = self.health - amount * self.shield_leak, self.age
    self:say("tink")
  else
    Guard.super.hurt(self, fleets, amount, by, direction)
  end
end

---A guard that falls while it is after the drone was ambushed. It is worth more, and likelier to leave a repair.
---@param fleets Fleets
function Guard:fall(fleets)
  if not self.target or self.target:is("ship") then
    self.repair_chance = self.repair_chance / self.ambush
  else
    self.points = self.points * self.ambush
    self:emit(fleets, "score", { text = "AMBUSH", position = self.position - vec(0, 18), color = art.colors.drone })
  end
  Guard.super.fall(self, fleets)
end

return Guard
