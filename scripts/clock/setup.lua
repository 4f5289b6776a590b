-- The set-up screen: the presets above, and the details of one below. Changing a detail makes it the custom control.
local KeyRepeat = require "lib.key_repeat"
local choices = require "lib.choices"
local digits = require "lib.digits"
local format = require("lib.clock").format
local key_names = require "lib.key_names"
local layout = require "lib.layout"
local look = require "lib.look"
local words = require "lib.words"

---@class Setup: Flyer
---@field chosen Choices
---@field row integer The first is the whole grid of presets.
---@field typed integer The number typed into this row so far.
---@field climbing KeyRepeat
---@field changing KeyRepeat
---@field passing integer? A card that Up or Down has reached. It is not chosen, so the way to the details is safe.
---@field naming integer Whose name the last row takes.
local Setup = {
  margin = 40,
  card_top = 72,
  card_height = 84,
  row_top = 268,
  row_height = 40,
  labels = { stop = "At the flag", names = "Type a name" },
}

---@param fleets Fleets
function Setup:init(fleets)
  self.chosen, self.row, self.typed, self.naming = choices.load(), 1, 0, 1
  self.climbing, self.changing = KeyRepeat.new(), KeyRepeat.new()
  fleets:add("mouse", { setup = self })
  fleets:add("names", { setup = self })
end

---@param dt number
---@param fleets Fleets
function Setup:tick(dt, fleets)
  local down, across = self.climbing:tick(dt, "up", "down"), self.changing:tick(dt, "left", "right")
  if down ~= 0 then
    self:climb(down)
    sound.play("click", nil, 0.5, 0.8)
  end
  if across ~= 0 then
    self:step(self:rows()[self.row], across)
    sound.play("click", nil, 0.5)
  end
  local row = self:rows()[self.row]
  if choices.ranges[row] then
    for digit in input.typed():gmatch("%d") do
      self:type(row, digit:byte() - ("0"):byte())
    end
  end
  if self.passing and (input.pressed("end_turn") or input.pressed("start")) then
    self:set("preset", self.passing)
  end
  if input.pressed("start") then
    self:start(fleets)
  end
end

---@param screen Screen
function Setup:draw(screen)
  screen:text("GAME CLOCK", vec(self.margin, 24), 28, look.text)
  for preset = 1, #choices.presets + 1 do
    self:draw_card(screen, preset)
  end
  for row, name in ipairs(self:rows()) do
    if name ~= "preset" then
      self:draw_row(screen, name, layout.row(self, row).corner.y, row == self.row)
    end
  end
  self:draw_preview(screen)
  look.button(screen, layout.start(self), "START", look.go, look.ink)
  look.hints(screen, self:hints(), space.height - 26)
end

---The settings that matter in the chosen mode.
---@return string[]
function Setup:rows()
  local mode = choices.control(self.chosen).mode
  local rows = { "preset", "players", "mode", "hours", "minutes", "seconds" }
  rows[#rows + 1] = choices.increment_names[mode] and "increment" or nil
  rows[#rows + 1] = mode == "byoyomi" and "periods" or nil
  rows[#rows + 1] = "stop"
  rows[#rows + 1] = "names"
  return rows
end

---@param name string
---@return any
function Setup:get(name)
  return self.chosen[name] or choices.control(self.chosen)[name]
end

---@param name string
---@param value integer|string
function Setup:set(name, value)
  local chosen = self.chosen
  if chosen[name] then
    chosen[name] = value
  else
    chosen.stop = choices.stops(chosen)
    chosen.custom, chosen.preset = choices.copy(choices.control(chosen)), #choices.presets + 1
    chosen.custom[name] = value
  end
  self.passing, self.naming = nil, math.min(self.naming, chosen.players)
end

---@param name string
---@param step integer
function Setup:step(name, step)
  self.typed = 0
  if name == "preset" then
    local _, column, presets = layout.place(self.passing or self.chosen.preset)
    self:set(name, presets[(column - 1 + step) % #presets + 1])
  elseif name == "mode" then
    local at = 1
    for index, mode in ipairs(choices.modes) do
      at = mode == self:get(name) and index or at
    end
    self:set(name, choices.modes[(at - 1 + step) % #choices.modes + 1])
  elseif name == "stop" then
    choices.toggle_stop(self.chosen)
  elseif name == "names" then
    self.naming = (self.naming - 1 + step) % self.chosen.players + 1
  else
    local least, most = unpack(choices.ranges[name])
    self:set(name, (self:get(name) - least + step) % (most - least + 1) + least)
  end
end

---Goes up (-1) or down (1): through the grid's rows, and then through the details.
---@param step integer
function Setup:climb(step)
  local card = self.row == 1 and layout.card_beyond(self.passing or self.chosen.preset, step)
  if card then
    -- The rows' cards do not line up, so going back must not depend on which one is straight above.
    self.passing = not self.passing and card or nil
  else
    self:focus((self.row - 1 + step) % #self:rows() + 1)
  end
end

---@param row integer
function Setup:focus(row)
  self.row, self.typed, self.passing = row, 0, nil
end

---Adds a digit to the number being typed, or begins a new number when that would be too large.
---@param name string
---@param digit integer
function Setup:type(name, digit)
  local range = choices.ranges[name]
  local longer = self.typed * 10 + digit
  self.typed = longer <= range[2] and longer or digit
  self:set(name, math.max(range[1], self.typed))
end

---@param fleets Fleets
function Setup:start(fleets)
  local options = choices.options(self.chosen)
  if choices.playable(options) then
    choices.save(self.chosen)
    fleets:insert_coin("match", options)
  else
    sound.play("hit", nil, 0.5)
  end
end

---@param screen Screen
---@param preset integer
function Setup:draw_card(screen, preset)
  local box = layout.card(self, preset)
  local paper, ink, detail = look.panel, look.text, look.faint
  if preset == self.chosen.preset and self.row == 1 and not self.passing then
    paper, ink, detail = look.go, look.ink, look.ink
  elseif preset == self.chosen.preset then
    paper, ink, detail = look.raised, look.go, look.text
  end
  local card = { preset = preset, players = 2, custom = self.chosen.custom }
  local control = choices.control(card)
  local summary = control.pace or words.summary(choices.options(card))
  if preset == self.passing then
    screen:fill_rect(box.corner - vec(3, 3), box.size + vec(6, 6), look.go)
  end
  screen:fill_rect(box.corner, box.size, paper)
  screen:text(control.name or "Custom", box.corner + vec(12, 16), 20, ink)
  screen:text(summary, box.corner + vec(12, 54), math.min(11, (box.size.x - 24) / #summary / 0.9), detail)
end

---@param screen Screen
---@param name string
---@param y number
---@param focused boolean
function Setup:draw_row(screen, name, y, focused)
  local mode, box = choices.control(self.chosen).mode, layout.row(self, 2)
  local label = name == "increment" and choices.increment_names[mode]
    or self.labels[name]
    or name:gsub("^.", string.upper)
  box.corner.y = y
  local less, more = layout.arrow(box, -1), layout.arrow(box, 1)
  local middle = (less.corner.x + more.corner.x + more.size.x) / 2
  screen:fill_rect(box.corner, box.size, focused and look.go or look.panel)
  screen:text(label, box.corner + vec(16, 10), 16, focused and look.ink or look.faint)
  screen:text(self:value(name), vec(middle, y + 10), 16, focused and look.ink or look.text, "center")
  for sign, arrow in pairs { ["<"] = less, [">"] = more } do
    screen:text(sign, arrow.corner + vec(arrow.size.x / 2, 10), 16, focused and look.ink or look.faint, "center")
  end
end

---@param screen Screen
function Setup:draw_preview(screen)
  local shown = { preset = self.passing or self.chosen.preset, players = 2, custom = self.chosen.custom }
  local options, box = choices.options(shown), layout.beside(self, 2, 6)
  local playable = choices.playable(options)
  local rules = playable and words.rules(options) or "A match needs some time on the clock."
  screen:fill_rect(box.corner, box.size, look.panel)
  local time = format(options.time):gsub("^0", "")
  digits.draw(screen, time, box.corner + vec(40, 24), box.size - vec(80, 48), look.text)
  local size = math.min(14, (layout.start(self).corner.x - 2 * self.margin) / #rules / 0.9)
  screen:text(rules, vec(self.margin, space.height - 65), size, playable and look.text or look.flag)
end

---A row's value, as it is shown.
---@param name string
---@return string
function Setup:value(name)
  if name == "mode" then
    return choices.mode_names[self:get(name)]
  elseif name == "stop" then
    return choices.stops(self.chosen) and "Stop" or "Play on"
  elseif name == "names" then
    return "Player " .. self.naming
  end
  return self:get(name) .. (name == "increment" and " s" or "")
end

---@return string[][]
function Setup:hints()
  local name = self:rows()[self.row]
  if input.device() == "touch" then
    local typing = (name == "names" or choices.ranges[name]) and { "KEYBOARD", "type" } or nil
    return { { "TAP or STICK", "choose and change" }, { "START", "to the match" }, typing }
  end
  local hints = {
    { key_names("up", "down"), "move" },
    { key_names("left", "right"), name == "names" and "another player" or "change" },
    { key_names("start"), "to the match" },
  }
  local extra = self.passing and { key_names("end_turn"), "choose this one" }
    or choices.ranges[name] and { "0-9", "type a number" }
    or name == "names" and { key_names("take_back"), "erase" }
  if extra then
    table.insert(hints, 3, extra)
  end
  return hints
end

return Setup
