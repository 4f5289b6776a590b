-- The multiplier. It climbs while the ship is close to a queen or to red boids, and drains while it keeps away.
local Ease = require "lib.ease"
local Tween = require "lib.tween"
local palette = require "lib.palette"

---@class Nerve: Flyer
---@field level number From 1 to just under `most` + 1. Its whole part multiplies every score.
---@field daring boolean Whether the ship is in danger now.
---@field harried boolean Whether a red boid is near.
---@field queens Queen[]
---@field ship SwarmShip?
---@field shield number? The ship's, a cycle ago.
---@field charge number?
---@field tweens Tween
local Nerve = {
  within = { boid = 66 }, -- It rides on the ship.
  layer = 4,
  level = 1,
  most = 8,
  queen_reach = 200,
  -- Levels a second. It does not drain between waves, when there is no danger to be had.
  near_queen = 0.8,
  near_rage = 1,
  drain = 0.3,
  blow_costs = 0.2,
  pulse_keeps = 0.5, -- The share of it that is left after the pulse, the safe way out.
  swell = 1, -- The size of its number beside the ship.
}

function Nerve:init()
  self.position, self.queens, self.tweens = vec(0, 0), {}, Tween.new(self)
end

---@param _ number
---@param fleets Fleets
function Nerve:move(_, fleets)
  self.ship, self.harried = fleets:first("ship"), false
  self.position = self.ship and self.ship.position or self.position
end

---@param boid Boid
function Nerve:interact_with_boid(boid)
  self.harried = self.harried or boid.rage > 0
end

---@param dt number
---@param fleets Fleets
function Nerve:tick(dt, fleets)
  self.tweens:tick(dt)
  self.queens = fleets:all("queen")
  if not self.ship then
    return
  end
  local gain, before = self:gain(), self:multiplier()
  self:pay(self.ship)
  self.daring = gain > 0
  local change = self.daring and gain or #self.queens > 0 and -self.drain or 0
  self.level = Ease.clamp(self.level + change * dt, 1, self.most + 0.99)
  if self:multiplier() > before then
    self.swell = 2
    self.tweens:to(0.4, { swell = 1 }, { ease = "out_cubic" })
    sound.play("blip", self.ship.position, 0.7, 0.7 + 0.15 * self:multiplier())
  end
end

---@param screen Screen
function Nerve:draw(screen)
  if not self.ship then
    return
  end
  for _, queen in ipairs(self.queens) do
    screen:fade(self:close_to(queen) and 0.55 or 0.16)
    screen:circle(queen.position, self.queen_reach, palette.nerve)
  end
  screen:fade()
  if self:multiplier() > 1 then
    local at = self.ship.position + vec(0, 34)
    screen:fill_rect(at - vec(17, 4), vec(34, 21), palette.shade)
    screen:text("×" .. self:multiplier(), at, 13 * self.swell, palette.nerve, "center")
  end
end

---@return integer
function Nerve:multiplier()
  return math.floor(self.level)
end

---The levels a second that the ship is earning.
---@return number
function Nerve:gain()
  local gain = self.harried and self.near_rage or 0
  for _, queen in ipairs(self.queens) do
    gain = gain + (self:close_to(queen) and self.near_queen or 0)
  end
  return gain
end

---@param queen Queen
---@return boolean
function Nerve:close_to(queen)
  return space.distance(queen.position, self.ship.position) <= self.queen_reach
end

---Pays for any blow or pulse since the last cycle.
---@param ship SwarmShip
function Nerve:pay(ship)
  if ship.shield < (self.shield or 0) then
    self.level = self.level - self.blow_costs
  end
  if ship.charge < (self.charge or 0) then
    self.level = self.level * self.pulse_keeps
  end
  self.shield, self.charge = ship.shield, ship.charge
end

return Nerve
