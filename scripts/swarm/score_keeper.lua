-- Holds the score, shows the ship's gauges, and ends the game a moment after the ship is gone.
local palette = require "lib.palette"

---@class SwarmKeeper: Flyer
---@field score integer
---@field shipless number The seconds since it last saw a ship.
---@field nerve Nerve?
---@field mode? string The table that the score goes in, if not the standard one.
local Keeper = {
  layer = 1.5, -- Its strip covers the flock, but not the queens or the ship.
  mourning_seconds = 2,
  low_shield = 0.3,
  strip = 50,
}

function Keeper:init()
  self.score, self.shipless = self.score or 0, 0
end

function Keeper:begin_interactions()
  self.ship = nil
end

---@param ship SwarmShip
function Keeper:interact_with_ship(ship)
  self.ship = ship
end

---@param dt number
---@param fleets Fleets
function Keeper:tick(dt, fleets)
  self.nerve = fleets:first("wild_nerve")
  self.shipless = self.ship and 0 or self.shipless + dt
  if self.shipless >= self.mourning_seconds then
    fleets:remove(self)
    fleets:add("game_over", { score = self.score, mode = self.mode })
    fleets:add("hawk")
  end
end

---@param screen Screen
function Keeper:draw(screen)
  screen:fill_rect(vec(0, 0), vec(space.width, self.strip), palette.panel)
  screen:text(self.score, vec(24, 13), 24, palette.text)
  local nerve = self.nerve
  if self.ship and nerve then
    local color = (nerve.daring or nerve.level >= 2) and palette.nerve or palette.faint
    screen:text("×" .. nerve:multiplier(), vec(236, 15), 20, color)
    screen:fill_rect(vec(288, 20), vec(120, 11), "#ffffff20")
    screen:fill_rect(vec(288, 20), vec(120 * (nerve.level % 1), 11), color)
  end
  if self.ship then
    local shield, charge = self.ship.shield / self.ship.max_shield, self.ship.charge
    self:draw_gauge(screen, "SHIELD", 10, shield, shield <= self.low_shield and palette.rage or palette.shield)
    self:draw_gauge(screen, "PULSE", 29, charge, charge == 1 and palette.panic or palette.faint)
  end
end

---@param points integer
function Keeper:credit(points)
  self.score = self.score + points
end

---@param screen Screen
---@param name string
---@param y number
---@param share number
---@param color Color
function Keeper:draw_gauge(screen, name, y, share, color)
  local corner = vec(space.width - 224, y)
  screen:text(name, corner - vec(12, 0), 11, color, "right")
  screen:fill_rect(corner, vec(200, 11), "#ffffff20")
  screen:fill_rect(corner, vec(200 * share, 11), color)
end

return Keeper
