-- A meteor shower. It marks a few lines across the sky, then sends a meteor down each, until the wave is cleared.

local Gunner = require "lib.gunner"
local Random = require "lib.random"
local Timer = require "lib.timer"

---@class DeluxeShower: Flyer
---@field lanes? { top: Vec, bottom: Vec }[] The lines that are marked now.
local Shower = {
  interval = 5,
  warning_time = 2,
  meteors = 4,
  lane_gap = 150,
  most_slant = 0.35, -- pixels across for each pixel down
  speed = 520,
  color = "#ff9b3d",
  layer = -1,
}

function Shower:init()
  self.timer = Timer.new(self.interval)
end

---@param dt number
---@param fleets Fleets
function Shower:tick(dt, fleets)
  if fleets:count("asteroid") == fleets:count("deluxe_meteor") then
    fleets:remove(self)
  elseif not self.timer:every(dt, self.lanes and self.warning_time or self.interval) then
    return
  elseif self.lanes then
    self:fall(fleets)
  else
    self:mark(fleets)
  end
end

---@param screen Screen
function Shower:draw(screen)
  screen:fade(0.15 + 0.45 * self.timer:progress())
  for _, lane in ipairs(self.lanes or {}) do
    screen:line(lane.top, lane.bottom, self.color)
  end
end

---One of the lines passes through the ship, so that it has to move, shoot or shield.
---@param fleets Fleets
function Shower:mark(fleets)
  local middle = vec(space.width, space.height) / 2
  local ship = Gunner.nearest_ship(fleets, middle)
  local through, slant = ship and ship.position or middle, Random.between(-self.most_slant, self.most_slant)
  local aimed = math.random(self.meteors)
  self.lanes = {}
  for lane = 1, self.meteors do
    local top = space.wrap(vec(through.x - through.y * slant + (lane - aimed) * self.lane_gap, 0))
    self.lanes[lane] = { top = top, bottom = top + vec(slant, 1) * space.height }
  end
  sound.play("alarm", nil, 0.5)
end

---@param fleets Fleets
function Shower:fall(fleets)
  for _, lane in ipairs(self.lanes) do
    local velocity = (lane.bottom - lane.top):normalized() * self.speed
    fleets:add("deluxe_meteor", { position = lane.top, velocity = velocity })
  end
  self.lanes = nil
  sound.play("hyperspace", nil, 0.7, 0.6)
end

return Shower
