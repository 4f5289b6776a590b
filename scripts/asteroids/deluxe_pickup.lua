-- A gift for the deluxe ship that flies into it. It sets off towards the ship, and hurries to one that comes near.

local Gunner = require "lib.gunner"
local Random = require "lib.random"
local Timer = require "lib.timer"

---@class DeluxePickup: Flyer
local Pickup = {
  gifts = { "rapid", "spread", "nova" },
  radius = 16,
  speed = 45,
  lifetime = 14,
  pull_reach = 170,
  pull_speed = 140,
  color = "#9dffa8",
  layer = 1,
  within = { deluxe_ship = 0 },
}

local DIAMOND = shape { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

---@param fleets Fleets
function Pickup:init(fleets)
  self.gift = self.gift or self.gifts[math.random(#self.gifts)]
  self.position = self.position or Random.place(80)
  local ship = Gunner.nearest_ship(fleets, self.position)
  local angle = ship and space.offset(self.position, ship.position):angle() or Random.angle()
  self.velocity = self.velocity or vec.from_angle(angle) * self.speed
  self.life = Timer.new(self.lifetime)
end

---@param dt number
---@param fleets Fleets
function Pickup:move(dt, fleets)
  local ship = Gunner.nearest_ship(fleets, self.position)
  if ship and space.distance(self.position, ship.position) < self.pull_reach then
    self.velocity = space.offset(self.position, ship.position):normalized() * self.pull_speed
  end
  space.drift(self, dt)
end

---@param ship DeluxeShip
---@param fleets Fleets
function Pickup:interact_with_deluxe_ship(ship, fleets)
  if fleets:remove(self) then
    sound.play("pickup", self.position)
    ship:take(fleets, self.gift)
  end
end

---@param dt number
---@param fleets Fleets
function Pickup:tick(dt, fleets)
  if self.life:tick(dt) then
    fleets:remove(self)
  end
end

---@param screen Screen
function Pickup:draw(screen)
  screen:fade(math.min(1, self.life:remaining() / 2))
  screen:shape(DIAMOND, self.position, self.life.elapsed * 2, self.radius, self.color)
  screen:fill_circle(self.position, 4 + math.sin(self.life.elapsed * 8), self.color)
  screen:text(self.gift:upper(), self.position + vec(0, self.radius + 6), 10, self.color, "center")
end

return Pickup
