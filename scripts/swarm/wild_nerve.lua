-- The multiplier. It climbs with each hit on a queen from close by, and drains while the ship keeps away from them.
local Ease = require "lib.ease"
local Tween = require "lib.tween"
local palette = require "lib.palette"

---@class Nerve: Flyer
---@field level number From 1 to just under `most` + 1. Its whole part multiplies a queen's points.
---@field daring boolean Whether the ship is close to a queen.
---@field queens Queen[]
---@field ship SwarmShip?
---@field shield number? The ship's, a cycle ago.
---@field charge number?
---@field tweens Tween
local Nerve = {
  layer = 4,
  level = 1,
  most = 8,
  queen_reach = 200,
  hit_gains = 0.25,
  drain = 0.15, -- Levels a second. It does not drain between waves, when there is no queen to be close to.
  blow_costs = 0.1,
  pulse_keeps = 0.5, -- The share of it that is left after the pulse, the safe way out.
  swell = 1, -- The size of its number beside the ship.
}

function Nerve:init()
  self.queens, self.tweens = {}, Tween.new(self)
end

---@param dt number
---@param fleets Fleets
function Nerve:tick(dt, fleets)
  self.tweens:tick(dt)
  self.ship, self.queens, self.daring = fleets:first("ship"), fleets:all("queen"), false
  if not self.ship then
    return
  end
  self:pay(self.ship)
  for _, queen in ipairs(self.queens) do
    self.daring = self.daring or self:close_to(queen)
  end
  if #self.queens > 0 and not self.daring then
    self:change(-self.drain * dt)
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

---A queen calls this as she is wounded.
---@param queen Queen
function Nerve:reward_hit(queen)
  local before = self:multiplier()
  if self.ship and self:close_to(queen) then
    self:change(self.hit_gains)
  end
  if self:multiplier() > before then
    self.swell = 2
    self.tweens:to(0.4, { swell = 1 }, { ease = "out_cubic" })
    sound.play("blip", self.ship.position, 0.7, 0.7 + 0.15 * self:multiplier())
  end
end

---@param levels number
function Nerve:change(levels)
  self.level = Ease.clamp(self.level + levels, 1, self.most + 0.99)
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
    self:change(-self.blow_costs)
  end
  if ship.charge < (self.charge or 0) then
    self:change(self.level * (self.pulse_keeps - 1))
  end
  self.shield, self.charge = ship.shield, ship.charge
end

return Nerve
