-- The escort. It holds the guards' attention from their far side, so that they turn their backs on the ship.
local Ease = require "lib.ease"
local Machine = require "lib.machine"
local art = require "lib.art"

---@class Drone: Ally
---@field quarry Guard?
---@field engagement number?
local Drone = {
  extends = "ally",
  layer = 2,
  radius = 10,
  color = art.colors.drone,
  threat_color = art.colors.drone,
  max_health = 70,
  engagement = 40,
  speed = 340,
  agility = 5,
  escort_gap = 46,
  scouting = 0.7, -- It keeps this many seconds ahead of the ship, so that guards meet it first.
  orbit = 105, -- How far from its quarry it circles.
  leash = 430, -- It leaves alone the guards that are further than this from the ship.
  peck_every = 0.8,
  shot_speed = 480,
  shot_damage = 2,
  hurt_sound = "tink",
  mending = 6, -- Health a second, out of a fight.
  knockout_time = 7,
  flare_engagement = 150,
  flare_time = 4,
  flare_every = 10,
  flare_heals = 0, -- What a flare mends of the ship's hull.
}

---@param drone Drone
---@param dt number
---@param fleets Fleets
local function follow_ship(drone, dt, fleets)
  local ship = fleets:first("ship")
  if ship then
    local beside = ship.position + ship.velocity * drone.scouting + vec.from_angle(drone.age * 0.9) * drone.escort_gap
    local post = drone.cave and drone.cave:toward(ship.position, beside, drone.radius * 2) or beside
    drone:head_for(post)
  end
  drone.health = math.min(drone.max_health, drone.health + drone.mending * dt)
end

---The ship's own target if that is fighting, or else the nearest guard that is.
---@param drone Drone
---@param _ number
---@param fleets Fleets
local function choose_quarry(drone, _, fleets)
  local ship, least = fleets:first("ship"), drone.leash
  drone.quarry = nil
  for _, guard in ipairs(ship and fleets:all("guard") or {}) do
    if guard.target then
      local distance = guard == ship.target and 0 or space.distance(guard.position, ship.position)
      if distance < least then
        drone.quarry, least = guard, distance
      end
    end
  end
end

---@param drone Drone
---@param _ number
---@param fleets Fleets
local function circle_behind(drone, _, fleets)
  local quarry, ship = drone.quarry, fleets:first("ship")
  if quarry then
    local now = (drone.position - quarry.position):angle()
    local wanted = (quarry.position - ship.position):angle() + 0.45 * math.sin(drone.age * 2.2)
    local swing = Ease.clamp((wanted - now + math.pi) % (2 * math.pi) - math.pi, -0.9, 0.9)
    local post = quarry.position + vec.from_angle(now + swing) * drone.orbit
    drone:head_for(drone.cave and drone.cave:toward(quarry.position, post, drone.radius * 2) or post)
  end
end

---@param drone Drone
---@param _ number
---@param fleets Fleets
local function peck(drone, _, fleets)
  if drone.quarry and drone.age >= drone.peck_at and drone:sees(drone.quarry.position, drone.orbit * 2) then
    drone.peck_at = drone.age + drone.peck_every
    drone:fire(fleets, drone:aim_at(drone.quarry):angle())
  end
end

---@param drone Drone
---@param _ number
---@param fleets Fleets
local function obey_flare(drone, _, fleets)
  if input.pressed("flare") and drone.flare_in == 0 and fleets:count("ship") > 0 then
    drone:flare(fleets)
  end
end

---@param drone Drone
---@param progress table
---@param _ number
---@param fleets Fleets
---@return Outcome?
local function recover(drone, progress, _, fleets)
  drone.health = drone.max_health * math.min(1, progress.time / drone.knockout_time)
  if drone.health == drone.max_health then
    drone.unconscious, drone.broadcast_in = false, 0
    drone:emit(fleets, "burst", { color = drone.color, size = 60, ring = true })
    sound.play("revive")
    return "done"
  end
end

---@param drone Drone
---@return boolean
local function has_quarry(drone)
  return drone.quarry ~= nil
end

---@param drone Drone
---@return boolean
local function has_no_quarry(drone)
  return drone.quarry == nil
end

---@param drone Drone
---@return boolean
local function is_unconscious(drone)
  return drone.unconscious
end

Drone.mind = Machine.new {
  start = "escort",
  attributes = { unconscious = false, peck_at = 0, flare_in = 0, flare_left = 0 },
  transitions = { { to = "knocked_out", when = is_unconscious } },
  states = {
    escort = {
      behaviours = { follow_ship, choose_quarry, obey_flare },
      transitions = { { to = "distract", when = has_quarry } },
    },
    distract = {
      behaviours = { choose_quarry, circle_behind, peck, obey_flare },
      transitions = { { to = "escort", when = has_no_quarry } },
    },
    knocked_out = { action = recover, transitions = { { to = "escort", on = "done" } } },
  },
}

---@param fleets Fleets
function Drone:init(fleets)
  Drone.super.init(self, fleets)
  self.mind:start(self)
end

---@param dt number
---@param fleets Fleets
function Drone:tick(dt, fleets)
  self.flare_in = math.max(0, self.flare_in - dt)
  if self.flare_left > 0 then
    self.flare_left = math.max(0, self.flare_left - dt)
    -- Nil uncovers the kind's own figure.
    self.engagement = self.flare_left > dt and self.flare_engagement or nil
  end
  self.mind:tick(self, dt, fleets)
  Drone.super.tick(self, dt, fleets)
end

---@param screen Screen
function Drone:paint(screen)
  if self.unconscious then
    art.drone(screen, self.position, 0.4, "#66807a")
    art.dial(screen, self.position, 21, self.health / self.max_health, self.color)
    return
  end
  art.drone(screen, self.position, self.age * (self.quarry and 9 or 3), self:tint())
  if self.health < self.max_health then
    art.bar(screen, self.position + vec(-14, 20), vec(28, 3), self.health / self.max_health, self.color)
  end
  -- A ripple for each broadcast, and a stream of them while it flares.
  local ripple = self.flare_left > 0 and self.age * 2.5 % 1 or 2 - (self.broadcast_in or 0)
  if ripple < 1 then
    screen:fade((1 - ripple) * (self.flare_left > 0 and 0.9 or 0.25))
    screen:circle(self.position, 14 + ripple * 60, self.color)
  end
end

---Raises its engagement for a while, and says so at once.
---@param fleets Fleets
function Drone:flare(fleets)
  self.engagement, self.broadcast_in = self.flare_engagement, 0
  self.flare_left, self.flare_in = self.flare_time, self.flare_every
  self:emit(fleets, "burst", { color = self.color, size = 260, life = 0.6, ring = true })
  sound.play("flare")
  local ship = fleets:first("ship")
  if ship and ship.health > 0 then
    ship.health = math.min(ship.max_health, ship.health + self.flare_heals)
  end
end

---@param fleets Fleets
function Drone:fall(fleets)
  self.unconscious, self.quarry, self.broadcast_in = true, nil, 0
  self:emit(fleets, "burst", { color = self.color, size = 70, life = 0.6 })
  sound.play("knockout")
end

return Drone
