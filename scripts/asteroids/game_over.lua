-- The attract screen. After a game it first takes the initials of everyone who earned a place.

local Art = require "lib.art"
local Hud = require "lib.hud"
local Logo = require "lib.logo"
local Scores = require "lib.scores"

---@class GameOver: Flyer
local GameOver = {
  blitz_players = 2,
  fewest_blitz_players = 2,
  most_blitz_players = 4,
  initials_actions = { previous = "left", next = "right", accept = "fire", erase = "erase", finish = "start" },
  controls = {
    { "left", "TURN LEFT" },
    { "right", "TURN RIGHT" },
    { "thrust", "THRUST" },
    { "fire", "FIRE" },
    { "hyperspace", "HYPERSPACE" },
  },
  veil = "#000000a0", -- dims the rocks behind the words
  layer = 10,
}

function GameOver:init()
  self.age = 0
  self.rows = Scores.read()
  self.waiting = {}
  self.new_ranks = {}
end

---@param dt number
---@param fleets Fleets
function GameOver:tick(dt, fleets)
  -- Not in `init`, which cannot see keepers that arrive in the same cycle.
  if self.age == 0 then
    self:take_results(fleets)
  end
  self.age = self.age + dt
  local first = self.waiting[1]
  if not first then
    self:offer_coins(fleets)
  elseif first.entry:tick(dt) then
    table.remove(self.waiting, 1)
    self.rows = Scores.read()
  end
end

---@param screen Screen
function GameOver:draw(screen)
  screen:fill_rect(vec(0, 0), vec(space.width, space.height), self.veil)
  if self.waiting[1] then
    self:draw_initials(screen, self.waiting[1].player, self.waiting[1].entry)
    return
  end
  Logo.draw(screen, vec(space.width / 2, 165), self.age)
  Hud.centered(screen, self.verdict or "", 252, 18, Art.bright)
  self:draw_keys(screen, vec(space.width / 2 - 190, 320))
  self:draw_table(screen, vec(space.width / 2 + 235, 320))
  if self.rewound then
    Hud.centered(screen, "A REWOUND GAME ENTERS NO HIGH SCORE", 644, 13, Art.danger)
  end
  screen:fade(0.82 + 0.18 * math.cos(self.age * 4))
  Hud.centered(screen, ("PRESS %s TO PLAY"):format(Hud.keys("start")), 682, 22, Art.accent)
  screen:fade()
end

---Names the winner, and queues the players who earned a place, best first.
---@param fleets Fleets
function GameOver:take_results(fleets)
  local keepers = fleets:all("score_keeper")
  table.sort(keepers, function(a, b)
    return a.score > b.score or (a.score == b.score and a.player < b.player)
  end)
  local best, second = keepers[1], keepers[2]
  if second then
    self.verdict = best.score == second.score and "A DRAW" or ("PLAYER %d WINS"):format(best.player)
  elseif best and best.score > 0 then
    self.verdict = "GAME OVER"
  end
  for _, keeper in ipairs(keepers) do
    self.rewound = self.rewound or (store.rewound() and keeper.score > 0)
    local entry = Scores.enter(keeper.score, self.initials_actions)
    if entry then
      self.waiting[#self.waiting + 1] = { player = second and keeper.player, entry = entry }
      self.new_ranks[#self.new_ranks + 1] = entry.rank
    end
  end
  self.rows = Scores.read()
end

---@param fleets Fleets
function GameOver:offer_coins(fleets)
  local change = (input.pressed("right") and 1 or 0) - (input.pressed("left") and 1 or 0)
  if change ~= 0 then
    local fewest, most = self.fewest_blitz_players, self.most_blitz_players
    self.blitz_players = fewest + (self.blitz_players - fewest + change) % (most - fewest + 1)
    sound.play("click")
  end
  if input.pressed("start") then
    fleets:insert_coin("quarter")
  elseif input.pressed("start_two") then
    fleets:insert_coin("two_player")
  elseif input.pressed("start_blitz") then
    fleets:insert_coin("blitz", { players = self.blitz_players })
  end
end

---@param screen Screen
---@param at Vec The top of the gap between the keys and their meanings.
function GameOver:draw_keys(screen, at)
  local y = at.y
  ---@param keys string
  ---@param meaning string
  local function row(keys, meaning)
    screen:text(keys, vec(at.x - 26, y), 14, Art.players[1], "right")
    screen:text(meaning, vec(at.x, y), 14, Art.plain)
    y = y + 28
  end
  row(Hud.keys("start", 2), "ONE PLAYER")
  row(Hud.keys("start_two", 2), "TWO PLAYERS")
  row(Hud.keys("start_blitz", 2), ("BLITZ FOR < %d >"):format(self.blitz_players))
  screen:text(("%s, %s: how many"):format(Hud.keys("left"), Hud.keys("right")), vec(at.x, y - 4), 10, Art.dim)
  y = y + 62
  for _, control in ipairs(self.controls) do
    row(Hud.keys(control[1], 2), control[2])
  end
end

---@param screen Screen
---@param at Vec The middle of the top edge.
function GameOver:draw_table(screen, at)
  local marked = {}
  for _, rank in ipairs(self.new_ranks) do
    marked[rank] = true
  end
  screen:text("HIGH SCORES", at, 14, Art.players[1], "center")
  local style = { size = 14.5, color = Art.plain, accent = Art.accent, marked = marked }
  Scores.draw(screen, self.rows, at + vec(0, 42), style)
end

---@param screen Screen
---@param player integer? Nil when there is only one.
---@param entry InitialsEntry
function GameOver:draw_initials(screen, player, entry)
  local color = player and Hud.color(player) or Art.accent
  Hud.centered(screen, self.verdict or "", 160, 32, Art.bright)
  local who = player and ("PLAYER %d: "):format(player) or ""
  Hud.centered(screen, ("%s%d POINTS, RANK %d"):format(who, entry.score, entry.rank), 260, 18, color)
  Hud.centered(screen, "ENTER YOUR INITIALS", 304, 14, Art.plain)
  entry:draw(screen, vec(space.width / 2, 370), { size = 64, color = Art.bright, accent = color })
  local actions = self.initials_actions
  local typing = "Type them and press %s"
  local dialling = "or choose each with %s and %s, then %s"
  Hud.centered(screen, typing:format(Hud.keys(actions.finish)), 520, 13, Art.plain)
  dialling = dialling:format(Hud.keys(actions.previous), Hud.keys(actions.next), Hud.keys(actions.accept))
  Hud.centered(screen, dialling, 550, 13, Art.dim)
end

return GameOver
