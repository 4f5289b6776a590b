-- A piece of wreckage. It spins, fades and hurts nothing.

local Random = require "lib.random"

---@class Fragment: Flyer
---@field half_life? number Of its speed. Without one it never slows.
---@field spark? Color It streaks in this colour while it is new.
local Fragment = {
  lifetime = 2,
  speed = 60,
  top_spin = 6,
  spark_time = 0.35,
  streak = 0.06, -- the seconds of flight that a spark trails behind it
  outline = shape { { -6, 0 }, { 6, 0 }, open = true },
  color = "#c9d3e0",
}

function Fragment:init()
  self.position = self.position or vec(space.width / 2, space.height / 2)
  self.velocity = self.velocity or vec.from_angle(Random.angle()) * self.speed
  self.angle = self.angle or Random.angle()
  self.spin = self.spin or Random.between(0.3, 1) * self.top_spin * (math.random(2) == 1 and 1 or -1)
  self.drag = self.half_life and 0.5 ^ (space.dt / self.half_life) or 1
  self.age = 0
end

---@param dt number
---@param fleets Fleets
function Fragment:move(dt, fleets)
  space.drift(self, dt)
  -- There are many of these, so the vector is changed in place.
  local velocity, drag = self.velocity, self.drag
  velocity.x, velocity.y = velocity.x * drag, velocity.y * drag
  self.angle = self.angle + self.spin * dt
  self.age = self.age + dt
  if self.age > self.lifetime - dt / 2 then
    fleets:remove(self)
  end
end

---@param screen Screen
function Fragment:draw(screen)
  if self.spark and self.age < self.spark_time then
    screen:line(self.position, self.position - self.velocity * self.streak, self.spark)
  else
    screen:fade(1 - self.age / self.lifetime)
    screen:shape(self.outline, self.position, self.angle, 1, self.color)
  end
end

return Fragment
