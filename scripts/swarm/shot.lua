-- Goes through a few boids, so a queen is safe deep in her flock, and startles those round the first.
local palette = require "lib.palette"

---@class Shot: Flyer
---@field angle number
---@field age number
---@field kills integer
local Shot = {
  radius = 4,
  within = { boid = 0, queen = 0 },
  layer = 2,
  speed = 720,
  seconds = 0.6,
  pierce = 3,
  last_queen_pierce = 5, -- Added while one queen is left, or the whole flock round her would stop every shot.
  startle_reach = 45,
}

---@param fleets Fleets
function Shot:init(fleets)
  self.velocity = self.velocity or vec.from_angle(self.angle) * self.speed
  self.age, self.kills = 0, 0
  if fleets:count("queen") == 1 then
    self.pierce = self.pierce + self.last_queen_pierce
  end
end

---@param dt number
function Shot:move(dt)
  space.drift(self, dt)
end

---@param boid Boid
---@param fleets Fleets
function Shot:interact_with_boid(boid, fleets)
  if self.kills >= self.pierce or not boid:explode(fleets) then
    return
  end
  self.kills = self.kills + 1
  fleets:add("score", { points = boid.rage > 0 and boid.angry_points or boid.points, multiplied = false })
  if self.kills == 1 then
    fleets:add("alarm", { position = boid.position, ring = 18, reach = self.startle_reach })
    sound.play("pop", boid.position, 1, 0.8 + math.random() * 0.6)
  end
end

---@param queen Queen
---@param fleets Fleets
function Shot:interact_with_queen(queen, fleets)
  if fleets:remove(self) then
    queen:wound(fleets)
  end
end

---@param dt number
---@param fleets Fleets
function Shot:tick(dt, fleets)
  self.age = self.age + dt
  if self.age >= self.seconds or self.kills >= self.pierce then
    fleets:remove(self)
  end
end

---@param screen Screen
function Shot:draw(screen)
  screen:line(self.position, self.position + self.velocity * 0.018, palette.ship)
end

return Shot
