-- Shows how a duel stands: each player's rounds, and what the referee is waiting for.

local Art = require "lib.art"
local Ease = require "lib.ease"
local Hud = require "lib.hud"
local Particles = require "lib.particles"
local Pilot = require "lib.pilot"
local Random = require "lib.random"
local key_names = require "lib.key_names"

---@class DuelBoard: Flyer
---@field referee? DuelReferee
local DuelBoard = { headline_y = 150, firework_chance = 0.07, layer = 20 }

function DuelBoard:init()
  self.fireworks = Particles.new()
end

---@param dt number
---@param fleets Fleets
function DuelBoard:tick(dt, fleets)
  local referee = fleets:first("duel_referee") --[[@as DuelReferee?]]
  self.referee, self.flying = referee, {}
  for _, player in ipairs(referee and referee:flying(fleets) or {}) do
    self.flying[player] = true
  end
  self.fireworks:tick(dt)
  if referee and referee.phase == "won" and math.random() < self.firework_chance then
    local colors = { Hud.color(referee.winner), Art.bright }
    self.fireworks:burst(Random.place(90), { count = 26, speed = 330, seconds = 1.1, color = colors })
  end
end

---@param screen Screen
function DuelBoard:draw(screen)
  local referee = self.referee
  if not referee then
    return
  end
  self.fireworks:draw(screen)
  screen:camera()
  for _, player in ipairs(input.players()) do
    self:draw_player(screen, referee, player)
  end
  self["draw_" .. referee.phase](self, screen, referee)
end

---A player's name, over a mark for each round that it takes to win.
---@param screen Screen
---@param referee DuelReferee
---@param player integer
function DuelBoard:draw_player(screen, referee, player)
  local corner, color, wins = (player - 1) % 4, Hud.color(player), referee.wins[player] or 0
  local x = corner % 2 == 0 and 96 or space.width - 96
  local y = (corner < 2 and Hud.top or space.height - 66) + (player - 1) // 4 * (corner < 2 and 56 or -56)
  screen:fade((referee.phase ~= "fight" or self.flying[player]) and 1 or 0.35)
  screen:text("PLAYER " .. player, vec(x, y), 15, color, "center")
  for round = 1, referee.rounds_to_win do
    local at = vec(x + (round - (referee.rounds_to_win + 1) / 2) * 22, y + 34)
    local is_new = round == wins and player == referee.winner and (referee.phase == "result" or referee.phase == "won")
    screen:circle(at, 6.5, round <= wins and color or Art.dim)
    if round <= wins then
      screen:fill_circle(at, 6.5 + (is_new and 22 * (1 - Ease.out_cubic(referee.time * 2)) or 0), color)
    end
  end
  screen:fade()
end

---@param screen Screen
---@param referee DuelReferee
function DuelBoard:draw_waiting(screen, referee)
  screen:fade(0.8 + 0.2 * math.cos(referee.time * 3))
  Hud.centered(screen, "WAITING FOR A RIVAL", 30, 22, Art.bright)
  screen:fade()
  local own_key = input.keys("2:fire")[1] ~= input.keys("1:fire")[1] and input.keys("2:fire")[1]
  if own_key and input.device() ~= "touch" then
    Hud.centered(screen, ("PRESS %s OR A GAMEPAD'S BUTTON TO JOIN"):format(Hud.keys("2:fire")), 66, 12, Hud.color(2))
  end
  self:draw_keys(screen, 1, space.height - 36)
end

---@param screen Screen
---@param referee DuelReferee
function DuelBoard:draw_countdown(screen, referee)
  local can_end = false
  for _, player in ipairs(input.players()) do
    can_end = can_end or referee.wins[player] == referee.rounds_to_win - 1
  end
  local title = can_end and "MATCH POINT" or "ROUND " .. referee.round
  Hud.centered(screen, title, self.headline_y, 22, can_end and Art.accent or Art.plain)
  local beat = referee.time / referee.countdown_time * 3 % 1
  screen:fade(1 - beat ^ 2)
  Hud.centered(screen, tostring(referee:count()), self.headline_y + 46, 56, Art.bright)
  screen:fade()
  if referee.round == 1 then
    self:draw_keys(screen, 1, space.height - 56)
    self:draw_keys(screen, 2, space.height - 32)
  end
end

---@param screen Screen
---@param referee DuelReferee
function DuelBoard:draw_fight(screen, referee)
  local late = referee.time - referee.swell_after
  if referee.time < 0.7 then
    screen:fade(1 - referee.time / 0.7)
    Hud.centered(screen, "FIGHT", self.headline_y + 46, 56, Art.accent)
  elseif late > 0 and late < 3 then
    screen:fade(0.7 + 0.3 * math.cos(late * 12))
    Hud.centered(screen, "THE SUN IS SWELLING", 30, 22, Art.danger)
  end
  screen:fade()
end

---@param screen Screen
---@param referee DuelReferee
function DuelBoard:draw_result(screen, referee)
  local winner = referee.winner
  local text = winner and ("PLAYER %d TAKES THE ROUND"):format(winner) or "NOBODY IS LEFT"
  Hud.centered(screen, text, self.headline_y + 46, 28, winner and Hud.color(winner) or Art.plain)
end

---@param screen Screen
---@param referee DuelReferee
function DuelBoard:draw_won(screen, referee)
  local size = 54 * Ease.out_back(referee.time * 2)
  Hud.centered(screen, ("PLAYER %d WINS"):format(referee.winner), 200 - size / 2, size, Hud.color(referee.winner))
  if referee.time > referee.rematch_delay then
    screen:fade(0.82 + 0.18 * math.cos(referee.time * 4))
    Hud.centered(screen, "FIRE FOR A REMATCH", 570, 22, Art.accent)
    screen:fade()
  end
end

---One line with a player's keys, if they have any. A touch screen's buttons say what they do.
---@param screen Screen
---@param player integer
---@param y number
function DuelBoard:draw_keys(screen, player, y)
  local keys = Pilot.actions(player)
  if input.keys(keys.fire)[1] and input.device() ~= "touch" then
    local text = ("%s turn   %s thrust   %s fire   %s shield"):format(
      key_names(keys.left, keys.right),
      key_names(keys.thrust),
      key_names(keys.fire),
      key_names(keys.hyperspace)
    )
    Hud.centered(screen, text, y, 12, Hud.color(player))
  end
end

return DuelBoard
