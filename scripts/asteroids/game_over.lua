-- The attract screen. After a game it first takes the initials of everyone who earned a place.

local Art = require "lib.art"
local Hud = require "lib.hud"
local Logo = require "lib.logo"
local Menu = require "lib.menu"
local Scores = require "lib.scores"
local key_names = require "lib.key_names"

---@class GameOver: Flyer
---@field title_only? boolean Whether no game came before it.
---@field shown string The coin whose table of scores is on the screen.
local GameOver = {
  title_choice = "quarter", -- the coin that was played: the menu starts there, and the scores go in its table
  blitz_players = 2,
  fewest_blitz_players = 2,
  most_blitz_players = 4,
  initials_actions = { previous = "left", next = "right", accept = "fire", erase = "erase", finish = "start" },
  title_coins = {
    { name = "quarter", label = "ONE PLAYER", hint = "The rules of 1979." },
    { name = "deluxe", hint = "A shield, pick-ups, hunters and bosses." },
    { name = "co_op", label = "CO-OP", hint = "Up to four ships at once, with one score." },
    { name = "two_player", label = "TWO PLAYERS", hint = "Take turns, a ship at a time." },
    { name = "blitz", hint = "Take turns against the clock." },
    { name = "duel", hint = "Two to four ships fight round a sun." },
  },
  table_names = { quarter = "CLASSIC", co_op = "CO-OP" }, -- any other is called after its coin
  controls = {
    { "left", "TURN LEFT" },
    { "right", "TURN RIGHT" },
    { "thrust", "THRUST" },
    { "fire", "FIRE" },
    { "hyperspace", "HYPERSPACE" },
  },
  title_touch = { stick = { left = "left", right = "right", up = "thrust", down = "hyperspace" }, tap = "start" },
  meanings = { -- where a coin's differ from those in `controls`
    deluxe = { hyperspace = "SHIELD (HOLD)" },
    duel = { hyperspace = "SHIELD (HOLD)" },
  },
  rules = { -- shown for a coin that has no table of scores
    duel = "The last ship flying\nwins the round.\n\nFive rounds win the duel.\n\n"
      .. "The sun bends every shot,\nand no shield stops it.",
  },
  veil = "#000000a0", -- dims the rocks behind the words
  layer = 10,
}

---Each coin's table of scores has the coin's name, except that the classic game has the standard one.
---@param coin string
---@return string?
local function mode_of(coin)
  return coin ~= "quarter" and coin or nil
end

function GameOver:init()
  self.age = 0
  self.waiting = {}
  self.new_ranks = {}
  self.menu = Menu.new(self.title_coins, { previous = "thrust", next = "hyperspace", click = "title_click" })
  self.menu:go_to(self.title_choice)
  self:show_table(self.title_choice)
end

---@param dt number
---@param fleets Fleets
function GameOver:tick(dt, fleets)
  -- Not in `init`, which cannot see keepers that arrive in the same cycle.
  if self.age == 0 and not self.title_only then
    self:take_results(fleets)
  end
  self.age = self.age + dt
  local first = self.waiting[1]
  if first then
    self:leave_shift_to_typing()
  end
  if not first then
    self:offer_coins(fleets)
  elseif first.entry:tick(dt) then
    table.remove(self.waiting, 1)
    self:show_table(self.title_choice)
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
  self:draw_menu(screen, vec(space.width / 2 - 200, 310))
  -- A touch screen's buttons say what they do.
  if input.device() ~= "touch" then
    self:draw_keys(screen, vec(space.width / 2 - 200, 550))
  end
  self:draw_table(screen, vec(space.width / 2 + 235, 310))
  if self.notice then
    Hud.centered(screen, self.notice:upper(), 730, 12, Art.danger)
  end
  screen:fade(0.82 + 0.18 * math.cos(self.age * 4))
  Hud.centered(screen, key_names("start", { verb = "PRESS" }) .. " TO PLAY", 682, 22, Art.accent)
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
    self.notice = self.notice or keeper.score > 0 and Scores.unranked() or nil
    local entry = Scores.enter(keeper.score, self.initials_actions, mode_of(self.title_choice))
    if entry then
      self.waiting[#self.waiting + 1] = { player = second and keeper.player, entry = entry }
      self.new_ranks[entry.rank] = true
    end
  end
end

---The second player fires with a Shift key, which must not take a letter. A gamepad's button is `start` too, and does.
function GameOver:leave_shift_to_typing()
  if input.pressed("fire") and not input.pressed("1:fire") and not input.pressed("start") then
    if table.concat(input.keys("2:fire")):find("shift") then
      input.consume("2:fire")
    end
  end
end

---@param coin string
function GameOver:show_table(coin)
  self.shown, self.rows = coin, Scores.read(mode_of(coin))
end

---@param fleets Fleets
function GameOver:offer_coins(fleets)
  input.touch(self.title_touch)
  local change = (input.pressed("right") and 1 or 0) - (input.pressed("left") and 1 or 0)
  if change ~= 0 then
    local fewest, most = self.fewest_blitz_players, self.most_blitz_players
    self.blitz_players = fewest + (self.blitz_players - fewest + change) % (most - fewest + 1)
    sound.play("click")
  end
  local before = self.menu:current()
  local coin = self.menu:tick(space.dt)
    or input.pressed("start_two") and "two_player"
    or input.pressed("start_blitz") and "blitz"
    or input.pressed("title_click") and self.menu:current()
  if self.menu:current() ~= before then
    self:show_table(self.menu:current())
  end
  if coin then
    fleets:insert_coin(coin, coin == "blitz" and { players = self.blitz_players } or nil)
  end
end

---@param screen Screen
---@param at Vec The middle of the top edge.
function GameOver:draw_menu(screen, at)
  for _, item in ipairs(self.menu.items) do
    if item.name == "blitz" then
      item.label = ("BLITZ FOR < %d >"):format(self.blitz_players)
    end
  end
  self.menu:draw(screen, at, { size = 17, color = Art.plain, accent = Art.accent })
end

---@param screen Screen
---@param at Vec The top of the gap between the keys and their meanings.
function GameOver:draw_keys(screen, at)
  local meanings = self.meanings[self.menu:current()] or {}
  for row, control in ipairs(self.controls) do
    local y = at.y + (row - 1) * 22
    screen:text(Hud.keys(control[1], 2), vec(at.x - 12, y), 12, Art.players[1], "right")
    screen:text(meanings[control[1]] or control[2], vec(at.x + 12, y), 12, Art.plain)
  end
end

---@param screen Screen
---@param at Vec The middle of the top edge.
function GameOver:draw_table(screen, at)
  local marked = self.shown == self.title_choice and self.new_ranks or {}
  local name = self.table_names[self.shown] or self.shown:upper():gsub("_", " ")
  if self.rules[self.shown] then
    screen:text(name .. " RULES", at, 14, Art.players[1], "center")
    screen:text(self.rules[self.shown], at + vec(0, 42), 14.5, Art.plain, "center")
    return
  end
  screen:text(name .. " HIGH SCORES", at, 14, Art.players[1], "center")
  local style = { size = 14.5, color = Art.plain, accent = Art.accent, marked = marked }
  Scores.draw(screen, self.rows, at + vec(0, 42), style)
end

---@param screen Screen
---@param player integer? Nil when there is only one.
---@param entry InitialsEntry
function GameOver:draw_initials(screen, player, entry)
  local color = player and Hud.color(player) or Art.accent
  Hud.centered(screen, self.verdict or "", 160, 32, Art.bright)
  local style = { size = 60, color = Art.bright, accent = color, who = player and "PLAYER " .. player }
  entry:draw_screen(screen, vec(space.width / 2, 270), style)
end

return GameOver
