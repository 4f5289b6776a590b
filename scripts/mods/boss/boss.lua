-- A mothership that follows a script. The script is a coroutine, so it reads as a list of things to do.
-- A coroutine keeps its old code through a reload, so the boss's place in the script is kept in `act`.

local Gunner = require "lib.gunner"

---@class Boss: Flyer
local Boss = {
  radius = 42,
  full_health = 25,
  points = 5000,
  speed = 170,
  missile_speed = 260,
  script = { "patrol", "volley", "patrol", "ring" },
  color = "#ff9de2",
  within = { missile = 0, ship = 0 },
}

-- stylua: ignore
local HULL = shape {
  { 0, -26 }, { 16, -20 }, { 24, -8 }, { 46, -16 }, { 52, 6 }, { 38, 28 }, { 34, 10 }, { 18, 14 }, { 0, 32 },
  { -18, 14 }, { -34, 10 }, { -38, 28 }, { -52, 6 }, { -46, -16 }, { -24, -8 }, { -16, -20 },
}

---Gives up this many seconds' worth of cycles.
---@param seconds number
local function wait(seconds)
  for _ = 1, math.ceil(seconds / space.dt) do
    coroutine.yield()
  end
end

---@param fleets Fleets
function Boss:init(fleets)
  self.position = self.position or vec(space.width / 2, 0)
  self.velocity = self.velocity or vec(0, 0)
  self.health = self.health or self.full_health
  self.act, self.flash, self.charge = 1, 0, 0
  self:reloaded(fleets)
end

---@param dt number
function Boss:move(dt)
  space.drift(self, dt)
  self.flash = self.flash - dt
end

---@param missile Missile
---@param fleets Fleets
function Boss:interact_with_missile(missile, fleets)
  if missile.owner == "ship" then
    missile:explode(fleets, self)
    sound.play("hit", self.position)
    self.health, self.flash = self.health - 1, 0.08
    if self.health == 0 then
      fleets:add("score", { points = self.points })
      self:explode(fleets)
    end
  end
end

---@param ship Ship
---@param fleets Fleets
function Boss:interact_with_ship(ship, fleets)
  ship:explode(fleets, self)
end

function Boss:tick()
  self.resume()
end

---@param screen Screen
function Boss:draw(screen)
  screen:shape(HULL, self.position, 0, 1, self.flash > 0 and "white" or self.color)
  screen:circle(self.position, 11, self.color)
  screen:fill_circle(self.position, 3 + 8 * self.charge, "#ffc857")
  local bar = self.position + vec(-30, -40)
  screen:line(bar, bar + vec(60, 0), "#ffffff30")
  screen:line(bar, bar + vec(60 * self.health / self.full_health, 0), "white")
end

---Starts the current act again with the code as it now stands.
---@param fleets Fleets
function Boss:reloaded(fleets)
  self.resume = coroutine.wrap(function()
    while true do
      self.velocity, self.charge = vec(0, 0), 0
      self[self.script[self.act] or self.script[1]](self, fleets)
      self.act = self.act % #self.script + 1
    end
  end)
end

---Flies to a new place above the centre, where ships appear.
function Boss:patrol()
  local way = vec(math.random(120, space.width - 120), math.random(120, 220)) - self.position
  self.velocity = way:normalized() * self.speed
  wait(way:length() / self.speed)
end

---@param fleets Fleets
function Boss:volley(fleets)
  self:wind_up()
  for _ = 1, 3 do
    self:fire(fleets, { target = Gunner.nearest_ship(fleets, self.position) })
    wait(0.35)
  end
end

---@param fleets Fleets
function Boss:ring(fleets)
  self:wind_up()
  for shot = 1, 16 do
    self:fire(fleets, { angle = shot * math.pi / 8 })
    wait(0.03)
  end
  wait(1)
end

---The eye swells, to warn of an attack.
function Boss:wind_up()
  for step = 1, 45 do
    self.charge = step / 45
    coroutine.yield()
  end
  self.charge = 0
end

---Holds its fire while there is no ship, so that a new one does not arrive among missiles.
---@param fleets Fleets
---@param aim table The missile's `angle` or `target`.
function Boss:fire(fleets, aim)
  if fleets:count("ship") > 0 then
    aim.owner, aim.shooter, aim.speed, aim.lifetime, aim.radius = "boss", self, self.missile_speed, 2, 3
    fleets:add("missile", aim)
    sound.play("shot", self.position, 0.5, 0.5)
  end
end

---@param fleets Fleets
function Boss:explode(fleets)
  if fleets:remove(self) then
    sound.play("bang_large", self.position, 1, 0.6)
    fleets:add("explosion", { style = "saucer", position = self.position, spread = 80, color = self.color })
  end
end

return Boss
