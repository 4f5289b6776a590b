-- Keeps the score and the depth. When the ship leaves it goes deeper; when there is no ship or no deeper, it ends.
local depths = require "lib.depths"

---@class Expedition: Flyer
local Expedition = {
  depth = 1,
  score = 0,
  exit_points = 500, -- For each level of depth.
  par_time = 40, -- Seconds for each crystal.
  second_points = 5, -- For each second under par.
  hull_points = 20, -- For each point of health left at the very end.
  rest_health = 30, -- Mended between caverns.
  mourning = 2, -- Seconds from the wreck to the ending.
  time = 0,
  shipless = 0,
  choosing = 0, -- The part of `time` spent choosing an upgrade, which par allows for.
}

function Expedition:begin_interactions()
  self.ship = nil
end

---@param ship CavernShip
function Expedition:interact_with_ship(ship)
  self.ship = ship
end

---@param dt number
---@param fleets Fleets
function Expedition:tick(dt, fleets)
  if self.over then
    return
  end
  self.time = self.time + dt
  if self.ship and self.ship.cave and self.ship.cave.asleep then
    self.choosing = self.choosing + dt
  end
  self.shipless = self.ship and 0 or self.shipless + dt
  if self.shipless >= self.mourning then
    self:finish(fleets, false)
  elseif self.ship and self.ship.leaving == 1 then
    self:descend(fleets, self.ship)
  end
end

---@param fleets Fleets
---@param ship CavernShip
function Expedition:descend(fleets, ship)
  local spare = math.max(0, math.floor(self.par_time * #ship.cargo + self.choosing - self.time))
  local bonus = self.exit_points * self.depth + self.second_points * spare
  self.score = self.score + bonus
  if self.depth >= #depths then
    self.score = self.score + self.hull_points * math.ceil(ship.health)
    self:finish(fleets, true)
    return
  end
  self.over = true
  local log = fleets:first("deep_log")
  local carried = {
    depth = self.depth + 1,
    score = self.score,
    bonus = bonus,
    health = math.min(ship.max_health, ship.health + self.rest_health),
    records = log and log.records,
    deep_upgrades = log and log.upgrades,
    deep_offer = true,
  }
  fleets:insert_coin("descend", carried)
end

---@param fleets Fleets
---@param won boolean
function Expedition:finish(fleets, won)
  self.over = true
  fleets:add("ending", { won = won, score = self.score, depth = self.depth })
end

return Expedition
