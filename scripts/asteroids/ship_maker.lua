-- Holds each player's spare ships, and puts one in play when it sees none.

local Art = require "lib.art"
local Hud = require "lib.hud"

---@class ShipMaker: Flyer
---@field title_choice? string Its coin, which picks the table of scores and where the title's menu starts.
local ShipMaker = {
  players = 1,
  ships_per_game = 4,
  delay = 3,
  arrival_share = 0.4, -- of `delay`, after a wreck, when nobody has to change seats
  arrival_safe = 3, -- seconds for which a new ship cannot be hurt
  arrival_kind = "ship",
  patience = 0.5, -- the longest it then waits for a quiet moment
  clearance = 60, -- the room that a new ship needs from the edge of any rock...
  look_ahead = 1.5, -- ...for this long
  ship_angle = -math.pi / 2,
  layer = 20,
}

function ShipMaker:init()
  self.player = self.player or 1
  self.ships = {}
  for player = 1, self.players do
    self.ships[player] = self.ships_per_game
  end
  self.launches = 0
  self.waited = 0
end

function ShipMaker:begin_interactions()
  self.ship = nil
  self.unsafe = false
end

---@param ship Ship
function ShipMaker:interact_with_ship(ship)
  self.ship = ship
end

function ShipMaker:interact_with_missile()
  self.unsafe = true
end

function ShipMaker:interact_with_saucer()
  self.unsafe = true
end

---@param asteroid Asteroid
function ShipMaker:interact_with_asteroid(asteroid)
  if not self.unsafe and self.waited > 0 and self.waited > self:arrival_delay() - 2 * space.dt then
    self.unsafe = self:is_threat(asteroid)
  end
end

---@param dt number
---@param fleets Fleets
function ShipMaker:tick(dt, fleets)
  self.waited = self.ship and 0 or self.waited + dt
  if self.ship or self.waited < self:arrival_delay() - dt / 2 then
    return
  end
  local player = self:next_player()
  if not player then
    fleets:remove(self)
    fleets:add("game_over", { title_choice = self.title_choice })
  elseif not self.unsafe or self.waited >= self:arrival_delay() + self.patience then
    self:launch(fleets, player)
  end
end

---@param screen Screen
function ShipMaker:draw(screen)
  -- The first moments after a wreck belong to the explosion.
  if self.waited == 0 or (self.launches > 0 and self.waited < 0.6) then
    return
  end
  local player = self:next_player()
  if not player then
    Hud.centered(screen, "GAME OVER", 250, 36, Art.bright)
  elseif self.players > 1 then
    Hud.centered(screen, "PLAYER " .. player, 250, 28, Hud.color(player))
  elseif self.launches == 0 then
    Hud.centered(screen, "GET READY", 250, 28, Art.bright)
  end
  if player then
    screen:fade(0.4 + 0.2 * math.sin(self.waited * 6))
    screen:circle(self:spot(), 26, Hud.color(player))
    screen:fade()
  end
end

---The seconds from the last ship to the next.
---@return number
function ShipMaker:arrival_delay()
  local same_player = self.launches > 0 and self.players == 1 and self:can_fly(self.player)
  return self.delay * (same_player and self.arrival_share or 1)
end

---The fields of a player's new ship.
---@param player integer
---@return table
function ShipMaker:arrival_fields(player)
  local trim = self.players > 1 and Hud.color(player) or nil
  return { position = self:spot(), angle = self.ship_angle, trim_color = trim, arrival_safe = self.arrival_safe }
end

---Where new ships appear.
---@return Vec
function ShipMaker:spot()
  return vec(space.width / 2, space.height / 2)
end

---Whether a flyer is near the spot, or soon will be.
---@param flyer Flyer
---@return boolean
function ShipMaker:is_threat(flyer)
  local offset, velocity = space.offset(self:spot(), flyer.position), flyer.velocity or vec(0, 0)
  local speed_squared = velocity:dot(velocity)
  local nearest_in = speed_squared > 0 and -offset:dot(velocity) / speed_squared or 0
  local nearest = offset + velocity * math.max(0, math.min(nearest_in, self.look_ahead))
  return nearest:length() < flyer.radius + self.clearance
end

---@param player integer
---@return integer
function ShipMaker:spare(player)
  return self.ships[player] or 0
end

---@param player integer
---@param count? integer One by default.
function ShipMaker:grant(player, count)
  self.ships[player] = self:spare(player) + (count or 1)
end

---@param player integer
---@return boolean
function ShipMaker:can_fly(player)
  return self:spare(player) > 0
end

---@return integer? player Nil when the game is over.
function ShipMaker:next_player()
  local first = self.launches == 0 and self.player or self.player + 1
  for turn = first, first + self.players - 1 do
    local player = (turn - 1) % self.players + 1
    if self:can_fly(player) then
      return player
    end
  end
  return nil
end

---The turn passes only now, so a dead ship's last missiles still score for its own player.
---@param fleets Fleets
---@param player integer
---@return Ship
function ShipMaker:launch(fleets, player)
  self.player = player
  self.ships[player] = self.ships[player] - 1
  self.launches = self.launches + 1
  self.waited = 0
  return fleets:add(self.arrival_kind, self:arrival_fields(player))
end

return ShipMaker
