-- The mothership. It sweeps along the top of the sky and attacks in turn, faster as it weakens.

local Art = require "lib.art"
local Ease = require "lib.ease"
local Gunner = require "lib.gunner"
local Timer = require "lib.timer"

---@class DeluxeBoss: DeluxeIron
local Boss = {
  extends = "deluxe_iron",
  radii = 50,
  hits = 30,
  points = 3000,
  splits_into = {},
  knock = 0,
  sweep = vec(340, 50), -- how far it strays from `post`
  post = vec(512, 170),
  top_speed = 110,
  attacks = { "fan", "release", "fan", "ring" }, -- the names of methods
  rest = { healthy = 3, weak = 1.6 }, -- seconds between attacks
  warning_time = 0.8, -- its eye swells for this long first
  missile_speed = 220,
  muzzle_gap = 8, -- how far from it a missile starts
  color = "#ff7ad9",
}

-- Drawn for a radius of 50.
-- stylua: ignore
local HULL = shape {
  { -20, -34 }, { 20, -34 }, { 34, -16 }, { 62, -8 }, { 70, 10 }, { 46, 22 }, { 36, 40 }, { 22, 26 }, { -22, 26 },
  { -36, 40 }, { -46, 22 }, { -70, 10 }, { -62, -8 }, { -34, -16 },
}
local DECK = shape { { -52, 4 }, { -28, -6 }, { -14, -22 }, { 14, -22 }, { 28, -6 }, { 52, 4 }, open = true }

---@param fleets Fleets
function Boss:init(fleets)
  Boss.super.init(self, fleets)
  self.age, self.attack, self.timer = 0, 0, Timer.new(self.rest.healthy)
  sound.play("alarm")
end

---@param dt number
function Boss:move(dt)
  self.age = self.age + dt
  local goal = self.post + vec(math.sin(self.age * 0.3), math.sin(self.age * 0.7)) * self.sweep
  self.velocity = (space.offset(self.position, goal) * 2):limited(self.top_speed)
  space.drift(self, dt)
end

---@param dt number
---@param fleets Fleets
function Boss:tick(dt, fleets)
  Boss.super.tick(self, dt, fleets)
  local ship = Gunner.nearest_ship(fleets, self.position)
  if not ship then
    self.timer:reset()
  elseif self.timer:every(dt, Ease.lerp(self.rest.weak, self.rest.healthy, self.hits_left / self.hits)) then
    self.attack = self.attack % #self.attacks + 1
    self[self.attacks[self.attack]](self, fleets, ship)
    sound.play("shot", self.position, 0.8, 0.45)
  end
end

---@param screen Screen
function Boss:draw(screen)
  local at, scale, color = self.position, self.radius / 50, self.flash_left > 0 and "white" or self.color
  screen:fill_shape(HULL, at, 0, scale, Art.hull)
  screen:shape(HULL, at, 0, scale, color)
  screen:shape(DECK, at, 0, scale, color)
  screen:circle(at + vec(0, 4), 14, color)
  local warning = math.max(0, 1 - self.timer:remaining() / self.warning_time)
  screen:fill_circle(at + vec(0, 4), 4 + 10 * warning, Art.accent)
  local bar, size = vec(space.width / 2 - 160, 34), vec(320, 8)
  screen:rect(bar, size, Art.dim)
  screen:fill_rect(bar, vec(size.x * self.hits_left / self.hits, size.y), color)
end

---@param fleets Fleets
---@param ship Ship
function Boss:fan(fleets, ship)
  local aim = space.offset(self.position, ship.position):angle()
  for shot = -1, 1 do
    local missile = self:missile_fields()
    missile.shooter, missile.angle = self, aim + shot * 0.3
    fleets:add("missile", missile)
  end
end

---@param fleets Fleets
function Boss:ring(fleets)
  Gunner.ring(fleets, self, 14, self:missile_fields())
end

---@param fleets Fleets
function Boss:release(fleets)
  for side = -1, 1, 2 do
    local velocity = vec(side * 80, 60)
    fleets:add(
      "deluxe_hunter",
      { size = "small", position = space.wrap(self.position + velocity / 2), velocity = velocity }
    )
  end
end

---@return table
function Boss:missile_fields()
  return { owner = "mothership", speed = self.missile_speed, lifetime = 2.4, radius = 4, clearance = self.muzzle_gap }
end

---Of all that can hit it, only the ship's missiles hurt it.
---@param fleets Fleets
---@param cause? Flyer
function Boss:explode(fleets, cause)
  if not cause or cause:is("missile") and cause.owner == "ship" then
    Boss.super.explode(self, fleets, cause)
  end
end

return Boss
