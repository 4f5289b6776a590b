-- A shot. Give it a `position` and `velocity`, or a `shooter` and an `angle` or `target`.

local Gunner = require "lib.gunner"
local Timer = require "lib.timer"

---@class Missile: Flyer
---@field shooter? Flyer It starts just clear of this.
---@field target? Flyer It is aimed to meet this, when it has no `angle`.
local Missile = {
  owner = "ship",
  radius = 2,
  speed = 500,
  lifetime = 1.2,
  clearance = 3, -- the gap to its shooter as it leaves
  trail_time = 0.035, -- the seconds of flight that it trails behind it
  colors = { ship = "#ffffff", saucer = "#ff8a70" },
  other_color = "#ffc857",
  within = { asteroid = 0, ship = 0, saucer = 0, missile = 0 },
}

function Missile:init()
  local shooter = self.shooter
  local from = self.position or shooter and shooter.position or vec(space.width / 2, space.height / 2)
  local head_start = shooter and not self.position and (shooter.radius or 0) + self.radius + self.clearance or 0
  local angle = self.angle or self.target and Gunner.lead(from, self.target, self.speed, head_start) or 0
  local heading = vec.from_angle(angle)
  local carried = shooter and shooter:is("ship") and shooter.velocity or vec(0, 0)
  self.position = self.position or space.wrap(from + heading * head_start)
  self.velocity = self.velocity or heading * self.speed + carried
  self.pilot_gun = self.pilot_gun or shooter and shooter.pilot_gun
  self.life = Timer.new(self.lifetime)
end

---@param dt number
---@param fleets Fleets
function Missile:move(dt, fleets)
  space.drift(self, dt)
  -- Here rather than in `tick`, so that every shooter's count agrees, whichever is older.
  if self.life:tick(dt) then
    self:explode(fleets)
  end
end

---@param asteroid Asteroid
---@param fleets Fleets
function Missile:interact_with_asteroid(asteroid, fleets)
  self:explode(fleets, asteroid)
end

---@param ship Ship
---@param fleets Fleets
function Missile:interact_with_ship(ship, fleets)
  if not Gunner.spares(self, ship) then
    self:explode(fleets, ship)
  end
end

---@param saucer Saucer
---@param fleets Fleets
function Missile:interact_with_saucer(saucer, fleets)
  self:explode(fleets, saucer)
end

---@param other Missile
---@param fleets Fleets
function Missile:interact_with_missile(other, fleets)
  if other.owner ~= self.owner then
    self:explode(fleets, other)
  end
end

---@param screen Screen
function Missile:draw(screen)
  local color = self.color or self.colors[self.owner] or self.other_color
  screen:fill_circle(self.position, self.radius, color)
  screen:fade(0.45)
  screen:line(self.position, self.position - self.velocity * math.min(self.life.elapsed, self.trail_time), color)
  screen:fade()
end

---@param fleets Fleets
---@param _cause? Flyer Nil when its time ran out.
function Missile:explode(fleets, _cause)
  self.spent = true
  fleets:remove(self)
end

return Missile
