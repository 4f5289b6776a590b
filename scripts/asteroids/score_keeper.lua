-- One player's score and spare ships.

local Art = require "lib.art"
local Hud = require "lib.hud"

---@class ScoreKeeper: Flyer
---@field ship_color? Color That of the last ship seen, in which the spares are drawn.
local ScoreKeeper = {
  player = 1,
  extra_ship_every = 10000,
  most_ships_shown = 7,
  layer = 20,
}

function ScoreKeeper:init()
  self.score = self.score or 0
  self.ships_granted = math.floor(self.score / self.extra_ship_every)
  self.playing = true
  self:begin_interactions()
end

function ScoreKeeper:begin_interactions()
  self.maker = nil
  self.offered = 0
  self.keepers = 1
  self.first_player = self.player
end

---@param maker ShipMaker
function ScoreKeeper:interact_with_ship_maker(maker)
  self.maker = maker
end

---@param ship Ship
function ScoreKeeper:interact_with_ship(ship)
  self.ship_color = ship.color
end

---@param other ScoreKeeper
function ScoreKeeper:interact_with_score_keeper(other)
  self.keepers = self.keepers + 1
  self.first_player = math.min(self.first_player, other.player)
end

---@param score Score
function ScoreKeeper:interact_with_score(score)
  self.offered = self.offered + score.points
end

---Settles up before `tick`, so that a ship earned in the last moment is there when the maker looks for one.
function ScoreKeeper:end_interactions()
  -- Every keeper meets every score, and only the one whose turn it is counts it.
  self.playing = self.player == (self.maker and self.maker.player or self.first_player)
  if self.playing then
    self.score = self.score + self.offered
  end
  local earned = math.floor(self.score / self.extra_ship_every) - self.ships_granted
  if earned > 0 then
    self.ships_granted = self.ships_granted + earned
    if self.maker then
      self.maker:grant(self.player, earned)
      sound.play("extra_ship")
    end
  end
end

---@param screen Screen
function ScoreKeeper:draw(screen)
  local at = Hud.corner(self.player, self.keepers)
  local color = Hud.color(self.player)
  screen:fade((self.playing or not self.maker) and 1 or 0.6)
  if self.keepers > 1 then
    screen:text("PLAYER " .. self.player, at, 11, color)
    at.y = at.y + 20
  end
  screen:text(self.score == 0 and "00" or math.floor(self.score), at, 24, Art.bright)
  at.x, at.y = at.x + 9, at.y + 48
  for _ = 1, math.min(self.maker and self.maker:spare(self.player) or 0, self.most_ships_shown) do
    screen:shape(Art.ship, at, -math.pi / 2, 0.58, Art.ship_color(self.ship_color, color))
    at.x = at.x + 19
  end
  screen:fade()
end

return ScoreKeeper
