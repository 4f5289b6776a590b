-- The ten best scores of a game, kept in `store`, and the entry of initials for a new one.
--
--   self.entry = Scores.enter(points)               -- nil unless it earns a place
--   if self.entry:tick(dt) then ... end             -- true once the initials are in
--   self.entry:draw_screen(screen, at)
--   Scores.draw(screen, Scores.read(), at)

local KeyRepeat = require "lib.key_repeat"
local Timer = require "lib.timer"
local key_names = require "lib.key_names"

---@class ScoreRow
---@field score integer
---@field name string

---@class ScoreStyle
---@field size? number The height of the text.
---@field color? Color
---@field accent? Color
---@field who? string For `draw_screen`, with several players: whose score it is.
---@field marked? table<integer, boolean> The ranks to draw in the accent colour.

---The game's own actions for entering initials. Any of them may be left out.
---@class InitialsActions
---@field previous? string
---@field next? string
---@field accept? string
---@field erase? string
---@field finish? string

local Scores = {
  key = "high_scores",
  places = 10,
  letters = 3,
  nameless = "---",
  alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
  repeat_delay = 0.35,
  repeat_interval = 0.08,
  quiet_time = 0.75, -- how long the game's keys must rest before `accept` takes a letter
}

---@param score any
---@return integer? points Nil unless it is a number worth keeping.
local function whole(score)
  local points = type(score) == "number" and math.tointeger(math.floor(score))
  return points and points > 0 and points or nil
end

---@param name any
---@return string
local function tidy(name)
  local letters = type(name) == "string" and name:gsub("[^ -~]", ""):sub(1, Scores.letters) or ""
  return letters:find("%S") and letters or Scores.nameless
end

---The table, best first. Whatever else the store holds under the key is left out.
---@return ScoreRow[]
function Scores.read()
  local saved, rows = store.get(Scores.key), {}
  for _, row in pairs(type(saved) == "table" and saved or {}) do
    local score = type(row) == "table" and whole(row.score)
    if score then
      rows[#rows + 1] = { score = score, name = tidy(row.name) }
    end
  end
  table.sort(rows, function(a, b)
    return a.score > b.score
  end)
  return table.move(rows, 1, math.min(#rows, Scores.places), 1, {})
end

---The place that a score would take, below any that it equals.
---@param score number
---@return integer? rank Nil if it earns none.
function Scores.rank(score)
  local points = whole(score)
  if not points then
    return nil
  end
  local rows = Scores.read()
  for rank = 1, Scores.places do
    if not rows[rank] or points > rows[rank].score then
      return rank
    end
  end
  return nil
end

---Why this game enters no high score, as a sentence to show.
---@return string? reason Nil when it may enter one.
function Scores.unranked()
  if store.rewound() then
    return "A rewound game enters no high score."
  end
  return not store.ranked() and "This game is unranked, so it enters no high score." or nil
end

---Tells the host that a game has ended, and with what score. Of several players' scores, the best stands.
---@param points integer
local function report(points)
  local last = store.get("last_score")
  if type(last) == "table" and last.at == input.now() then
    points = math.max(points, whole(last.score) or 0)
  end
  store.set("last_score", { score = points, at = input.now() })
end

---Call it when a game ends. It saves a score that earns a place, unless the game is unranked.
---@param score number
---@param name? string
---@return integer? rank
function Scores.add(score, name)
  report(whole(score) or 0)
  local rank = not Scores.unranked() and Scores.rank(score)
  if not rank then
    return nil
  end
  local rows = Scores.read()
  table.insert(rows, rank, { score = whole(score), name = tidy(name) })
  rows[Scores.places + 1] = nil
  store.set(Scores.key, rows)
  return rank
end

---Draws all ten places, 15 characters wide and 1.7 sizes apart.
---@param screen Screen
---@param rows ScoreRow[] From `Scores.read`.
---@param at Vec The middle of the top edge.
---@param style? ScoreStyle
function Scores.draw(screen, rows, at, style)
  style = style or {}
  local size, marked = style.size or 14, style.marked or {}
  for rank = 1, Scores.places do
    local row = rows[rank]
    local text = ("%2d  %-3s %7s"):format(rank, row and row.name or Scores.nameless, row and row.score or "-")
    local color = marked[rank] and (style.accent or "gold") or row and (style.color or "white") or "#ffffff48"
    screen:text(text, vec(at.x, at.y + (rank - 1) * size * 1.7), size, color, "center")
  end
end

---Initials being typed, or dialled a letter at a time.
---@class InitialsEntry
---@field score integer
---@field rank integer
---@field actions InitialsActions
---@field letters string[]
---@field cursor integer One past the last letter once they are all typed.
---@field age number
---@field done boolean
---@field repeater KeyRepeat
---@field quiet? Timer Runs until the player has stopped playing.
---@field still_playing? boolean Whether the keys were seen in use before then.
local Entry = {}
Entry.__index = Entry
Scores.Entry = Entry

---Saves a score at once, so that quitting cannot lose it, and starts asking whose it is.
---With several players, enter the best score first.
---@param score number
---@param actions? InitialsActions `left`, `right` and `fire` by default.
---@return InitialsEntry? entry Nil if the score earns no place or the game is unranked.
function Scores.enter(score, actions)
  local rank = Scores.add(score)
  local all_actions = { previous = "left", next = "right", accept = "fire" }
  for entry, action in pairs(actions or {}) do
    all_actions[entry] = action
  end
  return rank
    and setmetatable({
      score = whole(score),
      rank = rank,
      actions = all_actions,
      letters = {},
      cursor = 1,
      age = 0,
      done = false,
      repeater = KeyRepeat.new(Scores.repeat_delay, Scores.repeat_interval),
      quiet = Timer.new(Scores.quiet_time),
    }, Entry)
end

---Reads this cycle's input.
---@param dt number
---@return boolean done
function Entry:tick(dt)
  if self.done then
    return true
  end
  self.age = self.age + dt
  local actions = self.actions
  if self:ignores_input(dt) then
    return false
  end
  -- A letter key may be bound to an action too, so typing comes first and alone.
  if self:type(input.typed()) then
    self.repeater:stop()
  elseif input.consume(actions.accept) then
    self:accept()
  elseif actions.finish and input.consume(actions.finish) then
    self:finish()
  elseif actions.erase and input.consume(actions.erase) then
    self:erase()
  else
    self:dial(dt)
  end
  return self.done
end

---Whether a letter has come from a key that the game uses too, such as W for up.
---@return boolean
local function typed_by_game_key()
  for _, action in ipairs(input.typed():find("%w") and input.actions() or {}) do
    if input.down(action) then
      return true
    end
  end
  return false
end

---A player may still be firing and steering as the game ends, and that must not spell their name.
---@private
---@param dt number
---@return boolean
function Entry:ignores_input(dt)
  if not self.quiet then
    return false
  end
  local actions = self.actions
  local dialled = input.pressed(actions.previous) or input.pressed(actions.next)
  local steering = (input.down(actions.previous) or input.down(actions.next)) and (self.still_playing or not dialled)
  if input.down(actions.accept) or steering or not dialled and typed_by_game_key() then
    self.still_playing = true
    self.quiet:reset()
    return true
  elseif self.quiet:tick(dt) or dialled or input.typed():find("%w") then
    self.quiet = nil
  end
  return false
end

---@private
---@param text string
---@return boolean any Whether it held a letter of the alphabet.
function Entry:type(text)
  local any = false
  for letter in text:upper():gmatch(".") do
    if Scores.alphabet:find(letter, 1, true) then
      any = true
      if self.cursor <= Scores.letters then
        self.letters[self.cursor] = letter
        self.cursor = self.cursor + 1
        sound.play("click")
      end
    end
  end
  return any
end

---Turns the letter under the cursor, again and again while the action is held.
---@private
---@param dt number
function Entry:dial(dt)
  local step = self.repeater:tick(dt, self.actions.previous, self.actions.next)
  if step == 0 then
    return
  end
  self.cursor = math.min(self.cursor, Scores.letters)
  local place = Scores.alphabet:find(self.letters[self.cursor] or "", 1, true) or 1
  place = (place - 1 + step) % #Scores.alphabet + 1
  self.letters[self.cursor] = Scores.alphabet:sub(place, place)
  sound.play("click")
end

---@private
function Entry:accept()
  if self.cursor <= Scores.letters then
    self.letters[self.cursor] = self.letters[self.cursor] or Scores.alphabet:sub(1, 1)
  end
  if self.cursor >= Scores.letters then
    self:finish()
  else
    self.cursor = self.cursor + 1
    sound.play("blip")
  end
end

---@private
function Entry:erase()
  if not self.letters[self.cursor] then
    self.cursor = math.max(1, self.cursor - 1)
  end
  self.letters[self.cursor] = nil
  sound.play("click")
end

---Puts the letters so far beside the score.
function Entry:finish()
  local rows = Scores.read()
  local row = rows[self.rank]
  if row and row.score == self.score then
    row.name = tidy(table.concat(self.letters))
    store.set(Scores.key, rows)
  end
  self.done = true
  sound.play("pickup")
end

---Draws the letters on their underlines, 1.3 sizes high in all.
---@param screen Screen
---@param at Vec The middle of the top edge.
---@param style? ScoreStyle
function Entry:draw(screen, at, style)
  style = style or {}
  local size, color, accent = style.size or 48, style.color or "white", style.accent or "gold"
  for slot = 1, Scores.letters do
    local x = at.x + (slot - (Scores.letters + 1) / 2) * size * 1.4
    local current = slot == self.cursor
    if self.letters[slot] then
      screen:text(self.letters[slot], vec(x, at.y), size, current and accent or color, "center")
    elseif current then
      -- What `accept` would take.
      screen:text(Scores.alphabet:sub(1, 1), vec(x, at.y), size, "#ffffff50", "center")
    end
    if not current or self.age % 0.6 < 0.4 then
      local y = at.y + size * 1.3
      screen:line(vec(x - size / 2, y), vec(x + size / 2, y), current and accent or color)
    end
  end
end

---Draws the whole initials screen: the score and its rank, the letters, and the keys that enter them.
---It is about 12 sizes wide and 4.6 high.
---@param screen Screen
---@param at Vec The middle of the top edge.
---@param style? ScoreStyle `size` is that of the three letters.
function Entry:draw_screen(screen, at, style)
  style = style or {}
  local size, color, actions = style.size or 48, style.color or "white", self.actions
  local result = ("%s%d POINTS, RANK %d"):format(style.who and style.who .. ": " or "", self.score, self.rank)
  screen:text(result, at, size * 0.33, style.accent or "gold", "center")
  screen:text("ENTER YOUR INITIALS", at + vec(0, size * 0.75), size * 0.26, color, "center")
  self:draw(screen, at + vec(0, size * 1.7), style)
  -- Here a letter key types, whatever it is bound to.
  local untyped = { letters = false }
  local dial, accept = key_names(actions.previous, actions.next, untyped), key_names(actions.accept, untyped)
  local help = "Type your initials and press " .. key_names(actions.finish or actions.accept, untyped)
  help = help
    .. ((dial .. accept):find("NO KEY") and "." or (",\nor choose each with %s, then %s."):format(dial, accept))
  screen:text(help, at + vec(0, size * 3.8), size * 0.24, color, "center")
end

return Scores
