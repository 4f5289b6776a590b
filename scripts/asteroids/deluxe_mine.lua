-- A mine that creeps towards the ship. When one is near, it flashes and then bursts into missiles.

local Art = require "lib.art"
local Gunner = require "lib.gunner"
local Timer = require "lib.timer"

---@class DeluxeMine: Asteroid
---@field fuse? Timer
local Mine = {
  extends = "asteroid",
  size = "small",
  radii = 14,
  points = 250,
  speed = 30,
  splits_into = {},
  bang = "bang_medium",
  reach = 150,
  fuse_time = 1.2,
  missiles = 10,
  color = "#ffd84d",
}

local SPIKES = {}
for point = 1, 16 do
  SPIKES[point] = vec.from_angle(point * math.pi / 8) * (point % 2 == 0 and 13 or 8)
end
local HULL = shape(SPIKES)

---@param dt number
---@param fleets Fleets
function Mine:tick(dt, fleets)
  Mine.super.tick(self, dt, fleets)
  local ship = Gunner.nearest_ship(fleets, self.position)
  local way = ship and space.offset(self.position, ship.position)
  if self.fuse then
    if self.fuse:tick(dt) then
      Gunner.ring(fleets, self, self.missiles, { owner = "mine", speed = 230, lifetime = 1.3, radius = 3 })
      self:explode(fleets)
    end
  elseif way and way:length() < self.reach then
    self.fuse, self.velocity = Timer.new(self.fuse_time), vec(0, 0)
    sound.play("alarm", self.position, 0.6, 1.5)
  elseif way then
    self.velocity = way:normalized() * self.speed
  end
end

---@param screen Screen
function Mine:draw(screen)
  local color = self.fuse and self.fuse.elapsed % 0.3 < 0.15 and Art.danger or self.color
  screen:fill_shape(HULL, self.position, self.angle, self.radius / 10, Art.hull)
  screen:shape(HULL, self.position, self.angle, self.radius / 10, color)
  screen:fill_circle(self.position, 3, color)
  screen:fade(self.fuse and 0.6 or 0.12)
  screen:circle(self.position, self.reach * (self.fuse and 1 - self.fuse:progress() or 1), color)
end

return Mine
