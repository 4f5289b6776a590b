-- Drifts for a while, waiting for a ship to fly into it.

local Timer = require "lib.timer"

---@class ShieldPickup: Flyer
local ShieldPickup = { radius = 15, speed = 40, lifetime = 12, color = "#9dffa8", within = { ship = 0 } }

local CREST = shape { { 0, -8 }, { 7, -5 }, { 6, 3 }, { 0, 9 }, { -6, 3 }, { -7, -5 } }

function ShieldPickup:init()
  self.position = self.position or vec(math.random() * space.width, math.random() * space.height)
  self.velocity = self.velocity or vec.from_angle(math.random() * 2 * math.pi) * self.speed
  self.life = Timer.new(self.lifetime)
end

---@param dt number
function ShieldPickup:move(dt)
  space.drift(self, dt)
end

---@param _ship Ship
---@param fleets Fleets
function ShieldPickup:interact_with_ship(_ship, fleets)
  fleets:remove(self)
  sound.play("pickup", self.position)
end

---@param dt number
---@param fleets Fleets
function ShieldPickup:tick(dt, fleets)
  if self.life:tick(dt) then
    fleets:remove(self)
  end
end

---@param screen Screen
function ShieldPickup:draw(screen)
  screen:fade(math.min(1, self.life:remaining() / 2))
  screen:shape(CREST, self.position, 0, 1, self.color)
  screen:circle(self.position, self.radius + math.sin(self.life.elapsed * 5), self.color)
end

return ShieldPickup
