-- One bird of the flock. It knows only its neighbours and its queen; the streams and waves are nobody's plan.
-- Thousands run every cycle, so each makes up its mind only every few cycles, and in plain numbers.
local palette = require "lib.palette"

---@class Boid: Flyer
---@field queen? Flyer
---@field prey? Flyer
---@field until_thought integer At 1, it looks about it and thinks in this cycle.
---@field neighbors integer The number that it has seen in this cycle.
---@field crowding number The number that it saw lately.
---@field steer_x number The sum of its urges since it last thought.
---@field steer_y number
---@field heading number
---@field color Color
---@field heard Alarm|false The alarm that it will act on next.
---@field cry Alarm|false The alarm that it is passing on.
---@field last_alarm integer
---@field fright number From 1 down to 0.
---@field rage number Seconds of it left.
---@field mark? TrailMark Where it is heading, behind a serpent.
local Boid = {
  radius = 3,
  within = { boid = 7 },
  speed = 125,
  panic_speed = 185,
  rage_speed = 205,
  -- Each urge is measured against copying one neighbour's velocity, and `agility` is how fast it obeys them all.
  agility = 2.6,
  separation = 3600,
  cohesion = 10,
  loyalty = 330,
  hunger = 520,
  shyness = 330,
  -- With this many neighbours it follows nobody, which keeps the flock from packing ever tighter.
  crowd = 8,
  -- Nearer its queen than this, it edges outward.
  orbit = 55,
  think_cycles = 3,
  -- The fright that fades in a second, and how hard a fright turns it.
  calming = 1.8,
  flinch = 45,
  rage_seconds = 3,
  points = 1,
  angry_points = 3,
  move = space.drift, -- Said this way, the host moves the whole flock without calling Lua.
}

local BODY = shape { { -3, -1.8 }, { 3, 0 }, { -3, 1.8 }, open = true }
local sqrt, atan = math.sqrt, math.atan

function Boid:init()
  self.position = self.position or vec(math.random() * space.width, math.random() * space.height)
  self.velocity = self.velocity or vec.from_angle(math.random() * 2 * math.pi) * self.speed
  self.neighbors, self.crowding, self.steer_x, self.steer_y = 0, 0.0, 0.0, 0.0
  self.heard, self.cry, self.last_alarm, self.fright, self.rage = false, false, 0, 0, 0
  -- They think in turn, so that every cycle costs the same.
  self.until_thought = self.id % self.think_cycles + 1
  self:paint()
end

---@param other Boid
function Boid:interact_with_boid(other)
  if self.until_thought > 1 then
    return
  end
  local here, there, flow = self.position, other.position, other.velocity
  local dx, dy = there.x - here.x, there.y - here.y
  local square = dx * dx + dy * dy
  -- Only a neighbour across the edge can seem this far, and that is rare enough to afford a vector.
  if square > 40000.0 then
    local offset = space.offset(here, there)
    dx, dy, square = offset.x, offset.y, offset:dot(offset)
  end
  local push = self.separation / (square + 4.0) - self.cohesion
  self.steer_x = self.steer_x + flow.x - dx * push
  self.steer_y = self.steer_y + flow.y - dy * push
  self.neighbors = self.neighbors + 1
  if other.cry then
    self:hear(other.cry)
  end
end

---@param dt number
function Boid:tick(dt)
  local wait = self.until_thought - 1
  if wait == 0 then
    wait = self.think_cycles
    self:think(wait * dt)
  end
  self.until_thought = wait
end

---@param screen Screen
function Boid:draw(screen)
  screen:shape(BODY, self.position, self.heading, 1, self.color)
end

---Lets its mood fade, and turns as its urges say.
---@param seconds number Until it thinks again.
function Boid:think(seconds)
  if self.heard or self.cry then
    self:react()
  end
  local fright, rage, pace = self.fright, self.rage, self.speed
  local lure_x, lure_y
  if rage > 0 then
    pace, self.rage = self.rage_speed, rage - seconds
    lure_x, lure_y = self:lure(self.prey, self.hunger, 0)
  else
    local queen = self.queen
    if queen and queen.wild_lead then
      lure_x, lure_y = queen:wild_lead(self)
    else
      lure_x, lure_y = self:lure(queen, self.loyalty, self.orbit)
    end
    if fright > 0 then
      pace, self.fright = pace + (self.panic_speed - pace) * fright, math.max(0, fright - self.calming * seconds)
    end
  end

  local velocity, step = self.velocity, self.agility * seconds
  local x, y = velocity.x + (self.steer_x + lure_x) * step, velocity.y + (self.steer_y + lure_y) * step
  -- Going only part of the way to its pace lets a squeezed flock spring apart.
  local scale = 0.3 + 0.7 * pace / sqrt(x * x + y * y + 1.0)
  velocity.x, velocity.y = x * scale, y * scale
  self.crowding = self.crowding * 0.6 + self.neighbors * 0.4
  self.neighbors, self.steer_x, self.steer_y = 0, 0.0, 0.0
  self:paint()
end

---The urge to fly at a goal from afar, and round it when close.
---@param goal? Flyer|{ position: Vec, spin: integer? }
---@param pull number
---@param orbit number
---@return number x
---@return number y
function Boid:lure(goal, pull, orbit)
  local room = 1 - self.neighbors / self.crowd
  if not goal or room <= 0 then
    return 0.0, 0.0
  end
  local here, there = self.position, goal.position
  local dx, dy = there.x - here.x, there.y - here.y
  local distance = sqrt(dx * dx + dy * dy) + 1.0
  local scale = pull * room / distance / (distance + orbit)
  local inward, round = (distance - orbit) * scale, (goal.spin or 1) * 2 * orbit * scale
  return dx * inward + dy * round, dy * inward - dx * round
end

function Boid:paint()
  local velocity = self.velocity
  local heading = atan(velocity.y, velocity.x)
  self.heading = heading
  self.color = self.rage > 0 and palette.rage or palette.of(heading, self.crowding, self.fright)
end

---An alarm counts once, and never after a newer one, so each wave sweeps the flock and is gone.
---@param alarm Alarm
function Boid:hear(alarm)
  if alarm.id > self.last_alarm then
    self.heard, self.last_alarm = alarm, alarm.id
  end
end

---Takes on the mood of the alarm just heard, and passes it on until it next thinks.
function Boid:react()
  local alarm = self.heard
  self.heard, self.cry = false, false
  if not alarm then
    return
  end
  local away = space.offset(alarm.position, self.position)
  local distance = away:length()
  if distance > alarm.reach then
    return
  end
  self.cry = alarm
  if alarm.prey then
    self.rage, self.prey, self.fright = self.rage_seconds * (0.8 + 0.4 * math.random()), alarm.prey, 0
  else
    local strength = math.min(1, 2 - 1.7 * distance / alarm.reach)
    local velocity, flinch = self.velocity, self.flinch * strength / (distance + 1)
    velocity.x, velocity.y = velocity.x + away.x * flinch, velocity.y + away.y * flinch
    self.rage, self.fright = 0, math.max(self.fright, strength)
  end
end

---Swerves round a hunter, harder the nearer it is. An angry boid fears nothing.
---@param hunter Flyer
---@param range number
function Boid:dodge(hunter, range)
  if self.rage <= 0 then
    local away = space.offset(hunter.position, self.position)
    local distance = away:length()
    local nearness = math.max(0, 1 - distance / range)
    local push = self.shyness * nearness / (distance + 1)
    self.steer_x, self.steer_y = self.steer_x + away.x * push, self.steer_y + away.y * push
    self.fright = math.max(self.fright, nearness * 0.8)
  end
end

---@param fleets Fleets
---@return boolean first True the first time only.
function Boid:explode(fleets)
  if not fleets:remove(self) then
    return false
  end
  local color = self.rage > 0 and palette.rage or palette.panic
  fleets:add("burst", { position = self.position, size = 12, color = color })
  return true
end

return Boid
