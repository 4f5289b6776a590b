-- A ship in a duel. It coasts for ever, has a short shield, and shows where it has been and where it is falling.

local Art = require "lib.art"

---@class DuelShip: DeluxeShip
---@field held? boolean Whether it keeps its orbit, whatever its engine does.
---@field trail Vec[] Its latest places, oldest first.
---@field course Vec[] Where it will be if it coasts.
local DuelShip = {
  extends = "deluxe_ship",
  has_rivals = true,
  missile_kind = "duel_missile",
  player = 1,
  half_life = math.huge,
  top_speed = 340,
  max_missiles = 3,
  drain_time = 1.5,
  refill_time = 7,
  hit_cost = 0.3,
  power_time = 8,
  kick = 50, -- the speed that a bounce adds
  trail_points = 16,
  course_points = 10,
  course_step = 0.14, -- the seconds between those
  within = { duel_ship = 0 },
}

---@param fleets Fleets
function DuelShip:init(fleets)
  DuelShip.super.init(self, fleets)
  self.trail, self.course, self.cycles, self.approach = {}, {}, 0, self.velocity
end

---@param dt number
---@param fleets Fleets
function DuelShip:move(dt, fleets)
  local position, velocity = self.position, self.velocity
  DuelShip.super.move(self, dt, fleets)
  if self.held then
    self.position, self.velocity = position, velocity
    space.drift(self, dt)
  end
end

function DuelShip:begin_interactions()
  -- A bounce changes `velocity`, and the other ship must still see it as it was.
  self.approach = self.velocity
end

---Ships bounce apart, unless one rams the other with its shield up.
---@param other DuelShip
---@param fleets Fleets
function DuelShip:interact_with_duel_ship(other, fleets)
  if other.shielded and other.arrival_safe == 0 then
    self:explode(fleets, other)
  end
  self:bounce(other.position, other.approach)
end

---A rock only knocks it off its course, so that a round is lost to a rival or to the sun.
---@param asteroid Asteroid
function DuelShip:interact_with_asteroid(asteroid)
  self:bounce(asteroid.position, asteroid.velocity)
end

---@param dt number
---@param fleets Fleets
function DuelShip:tick(dt, fleets)
  DuelShip.super.tick(self, dt, fleets)
  self.cycles = self.cycles + 1
  if self.cycles % 4 == 0 then
    table.insert(self.trail, self.position)
    if #self.trail > self.trail_points then
      table.remove(self.trail, 1)
    end
  end
  self:plot_course(fleets:first("sun") --[[@as Sun?]])
end

---@param screen Screen
function DuelShip:draw(screen)
  local color = self.trim_color or self.color
  for index, from in ipairs(self.trail) do
    screen:fade(0.5 * index / #self.trail)
    screen:line(from, from + space.offset(from, self.trail[index + 1] or self.position), color)
  end
  for index, at in ipairs(self.course) do
    screen:fade(0.6 - 0.045 * index)
    screen:fill_circle(at, 1.3, self.falling and Art.danger or color)
  end
  screen:fade()
  if self.arrival_safe > 0 then
    screen:text("P" .. self.player, self.position - vec(0, 48), 14, color, "center")
  end
  DuelShip.super.draw(self, screen)
end

---Its gauges fly with it, since a player has no time to look away.
---@param screen Screen
function DuelShip:draw_gauges(screen)
  if self.energy < 1 then
    local at = self.position + vec(-16, self.radius + 15)
    screen:fill_rect(at, vec(32, 3), "#6c7f9660")
    screen:fill_rect(at, vec(32 * self.energy, 3), self.energy_color)
  end
  if self.power then
    screen:fade(math.min(1, self.power_left))
    screen:text(self.power:upper(), self.position + vec(0, self.radius + 23), 9, Art.players[3], "center")
    screen:fade()
  end
end

---It cannot fire while nothing can hurt it.
---@param fleets Fleets
---@param angle? number
---@return Missile? missile
function DuelShip:fire(fleets, angle)
  if self.shielded or self.arrival_safe > 0 then
    return nil
  end
  return DuelShip.super.fire(self, fleets, angle)
end

---@param position Vec Of what it has hit.
---@param velocity Vec
function DuelShip:bounce(position, velocity)
  local away = space.offset(position, self.position):normalized()
  local closing = (velocity - self.approach):dot(away)
  if closing > 0 then
    self.velocity = (self.velocity + away * (closing + self.kick)):limited(self.top_speed)
    sound.play("deluxe_clang", self.position)
  end
end

---@param sun Sun?
function DuelShip:plot_course(sun)
  local at, velocity, step = self.position, self.velocity, self.course_step
  self.course, self.falling = {}, false
  while sun and #self.course < self.course_points and not self.falling do
    local pull = sun:gravity(at + velocity * (step / 2)) * step
    at, velocity = space.wrap(at + (velocity + pull / 2) * step), velocity + pull
    table.insert(self.course, at)
    self.falling = (at - sun.position):length() < sun.radius + sun.swell + self.radius / 2
  end
end

return DuelShip
