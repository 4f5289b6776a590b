-- One of the upgrades on offer between waves. The ship takes it by flying into it, and the others then go.
local palette = require "lib.palette"
local upgrades = require "lib.upgrades"

---@class SwarmUpgrade: Flyer
---@field age number
---@field armed boolean Whether the ship has been clear of it, so that it is not taken by appearing under the ship.
local Upgrade = {
  radius = 34,
  layer = 1.7,
  choice = 1, -- Its place in `lib.upgrades`.
  seconds = 12,
  fade_seconds = 0.6,
}

function Upgrade:init()
  self.position = self.position or vec(space.width, space.height) / 2
  self.age, self.armed = 0, false
end

---@param ship SwarmShip
---@param fleets Fleets
function Upgrade:interact_with_ship(ship, fleets)
  if not space.touching(self, ship) then
    self.armed = self.age >= self.fade_seconds
  elseif self.armed then
    self:give(fleets, ship)
  end
end

---@param dt number
---@param fleets Fleets
function Upgrade:tick(dt, fleets)
  self.age = self.age + dt
  if self.age >= self.seconds then
    fleets:remove(self)
  end
end

---@param screen Screen
function Upgrade:draw(screen)
  local at, choice = self.position, upgrades[self.choice]
  screen:fade(math.min(1, self.age / self.fade_seconds))
  screen:fill_rect(at - vec(130, 56), vec(260, 168), palette.panel)
  screen:rect(at - vec(130, 56), vec(260, 168), "#ffffff30")
  screen:circle(at, self.radius + 2 * math.sin(self.age * 5), choice.color)
  screen:fill_shape(choice.icon, at, 0, 1, choice.color)
  screen:text(choice.name, at + vec(0, 52), 17, choice.color, "center")
  screen:text(choice.effect, at + vec(0, 82), 11, palette.text, "center")
  screen:fill_rect(at + vec(-130, 109), vec(260 * (1 - self.age / self.seconds), 3), palette.faint)
end

---@param fleets Fleets
---@param ship SwarmShip
function Upgrade:give(fleets, ship)
  local choice = upgrades[self.choice]
  choice.apply(ship)
  for _, offer in ipairs(fleets:all("upgrade")) do
    fleets:remove(offer)
  end
  fleets:add("burst", { position = self.position, size = 110, rays = 24, seconds = 0.7, color = choice.color })
  sound.play("pickup", self.position)
end

return Upgrade
