-- The initials for a high score, typed or dialled a letter at a time.

local KeyRepeat = require "lib.key_repeat"
local Places = require "lib.scores.places"
local Timer = require "lib.timer"
local key_names = require "lib.key_names"

---The game's own actions for entering initials. Any of them may be left out.
---@class InitialsActions
---@field previous? string
---@field next? string
---@field accept? string
---@field erase? string
---@field finish? string

---@class InitialsEntry
---@field score integer
---@field rank integer
---@field mode? string
---@field actions InitialsActions
---@field letters string[]
---@field cursor integer One past the last letter once they are all typed.
---@field age number
---@field done boolean
---@field repeater KeyRepeat
---@field quiet? Timer Runs until the player has stopped playing.
---@field still_playing? boolean Whether the keys were seen in use before then.
---@field typed_at? number Its age when a letter was last typed.
local Entry = {
  alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
  quiet_time = 1, -- how long the game's keys must rest before they count here
  keyless_time = 1.5, -- how long three typed letters show, when no key could confirm them
}
Entry.__index = Entry

local NO_KEY = "NO KEY" -- what `key_names` gives for an action with none

---Saves a score at once, so that quitting cannot lose it, and starts asking whose it is.
---With several players, enter the best score first.
---@param score number
---@param actions? InitialsActions `left`, `right` and `fire` by default.
---@param mode? string The table that it goes in; the standard one by default.
---@return InitialsEntry? entry Nil if the score earns no place or the game is unranked.
function Entry.new(score, actions, mode)
  local rank = Places.add(score, nil, mode)
  local all_actions = { previous = "left", next = "right", accept = "fire" }
  for role, action in pairs(actions or {}) do
    all_actions[role] = action
  end
  return rank
    and setmetatable({
      score = math.floor(score),
      rank = rank,
      mode = mode,
      actions = all_actions,
      letters = {},
      cursor = 1,
      age = 0,
      done = false,
      repeater = KeyRepeat.new(),
      quiet = Timer.new(Entry.quiet_time),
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
  self:offer_touch_controls()
  local actions, typed = self.actions, input.typed():gsub("%W", ""):upper()
  if self:ignores_input(dt, typed) then
    return false
  end
  -- A key that is bound to an action may type too. It types while there is room for a letter, and after that it acts.
  local is_full = self.cursor > Places.letters
  if typed ~= "" and not is_full then
    self:type(typed)
  elseif input.consume(actions.accept) then
    self:accept()
  elseif actions.finish and input.consume(actions.finish) then
    self:finish()
  elseif actions.erase and input.consume(actions.erase) then
    self:erase()
  elseif is_full and self.age >= self.typed_at + self.keyless_time and not self:confirming_key() then
    self:finish()
  elseif typed == "" then
    self:dial(dt)
  end
  return self.done
end

---@private
function Entry:offer_touch_controls()
  local actions = self.actions
  local buttons = { { actions.accept, "Next" } }
  buttons[#buttons + 1] = actions.erase and { actions.erase, "Erase" } or nil
  buttons[#buttons + 1] = actions.finish and { actions.finish, "Done" } or nil
  input.touch { stick = { left = actions.previous, right = actions.next }, buttons = buttons }
end

---A player may still be firing and steering as the game ends, and that must not spell their name.
---@private
---@param dt number
---@param typed string
---@return boolean
function Entry:ignores_input(dt, typed)
  if not self.quiet then
    return false
  end
  local actions = self.actions
  local playing = input.down(actions.accept) or input.down(actions.previous) or input.down(actions.next)
  -- A letter may come from any key that the game uses, such as W for up.
  for _, action in ipairs(typed ~= "" and input.actions() or {}) do
    playing = playing or input.down(action)
  end
  if playing then
    self.still_playing = true
    self.quiet:reset()
  elseif self.quiet:tick(dt) or typed ~= "" then
    self.quiet, self.still_playing = nil, false
  end
  return playing
end

---@private
---@param typed string Capitals and digits.
function Entry:type(typed)
  for letter in typed:sub(1, Places.letters - self.cursor + 1):gmatch(".") do
    self.letters[self.cursor] = letter
    self.cursor = self.cursor + 1
  end
  self.typed_at = self.age
  self.repeater:stop()
  sound.play("click")
end

---Turns the letter under the cursor, again and again while the action is held. An empty place starts at A.
---@private
---@param dt number
function Entry:dial(dt)
  local step = self.repeater:tick(dt, self.actions.previous, self.actions.next)
  if step == 0 then
    return
  end
  self.cursor = math.min(self.cursor, Places.letters)
  local letter = self.letters[self.cursor]
  local place = letter and (self.alphabet:find(letter, 1, true) - 1 + step) % #self.alphabet + 1 or 1
  self.letters[self.cursor] = self.alphabet:sub(place, place)
  sound.play("click")
end

---Ends a typed name, or takes a dialled letter. It waits for a first letter, so that firing alone enters nothing.
---@private
function Entry:accept()
  if not self.letters[1] then
    return
  elseif self.cursor == Places.letters or not self.letters[self.cursor] then
    self:finish()
  else
    self.cursor = self.cursor + 1
    self.letters[self.cursor] = self.alphabet:sub(1, 1)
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
  Places.name(self, table.concat(self.letters))
  self.done = true
  sound.play("pickup")
end

---The name of a key that ends typed initials, or nil if the player has bound none.
---@private
---@param options? KeyNameOptions
---@return string?
function Entry:confirming_key(options)
  for _, action in ipairs { self.actions.finish or self.actions.accept, self.actions.accept } do
    local name = key_names(action, options or {})
    if name ~= NO_KEY then
      return name
    end
  end
  return nil
end

---Draws the letters on their underlines, 1.3 sizes high in all.
---@param screen Screen
---@param at Vec The middle of the top edge.
---@param style? ScoreStyle
function Entry:draw(screen, at, style)
  style = style or {}
  local size, color, accent = style.size or 48, style.color or "white", style.accent or "gold"
  for slot = 1, Places.letters do
    local x = at.x + (slot - (Places.letters + 1) / 2) * size * 1.4
    local current = slot == self.cursor
    if self.letters[slot] then
      screen:text(self.letters[slot], vec(x, at.y), size, current and accent or color, "center")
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
  local size, color = style.size or 48, style.color or "white"
  local result = ("%s%d POINTS, RANK %d"):format(style.who and style.who .. ": " or "", self.score, self.rank)
  screen:text(result, at, size * 0.33, style.accent or "gold", "center")
  screen:text("ENTER YOUR INITIALS", at + vec(0, size * 0.75), size * 0.26, color, "center")
  self:draw(screen, at + vec(0, size * 1.7), style)
  screen:text(self:help(), at + vec(0, size * 3.8), size * 0.24, color, "center")
end

---What to press, with the keys as the player has bound them.
---@private
---@return string
function Entry:help()
  if self.still_playing then
    return "Let go of the keys for a moment."
  elseif input.device() == "touch" then
    return "Tap KEYBOARD to type your initials,\nor choose each with the STICK, then NEXT."
  end
  local actions, untyped = self.actions, { letters = false }
  local key = self:confirming_key(untyped)
  if not key then
    key = self:confirming_key()
    return key and ("Type three letters and press %s."):format(key) or "Type three letters."
  end
  local dial, accept = key_names(actions.previous, actions.next, untyped), key_names(actions.accept, untyped)
  local dialling = (dial .. accept):find(NO_KEY) and "" or (",\nor choose each with %s, then %s"):format(dial, accept)
  return ("Type your initials and press %s%s."):format(key, dialling)
end

return Entry
