-- The set-up screen: the presets above, and the details of one below. Changing a detail makes it the custom control.
local choices = require "lib.choices"
local digits = require "lib.digits"
local format = require("lib.clock").format
local key_names = require "lib.key_names"
local look = require "lib.look"
local repeater = require "lib.repeater"
local words = require "lib.words"

---@class Setup: Flyer
---@field chosen Choices
---@field row integer
---@field typed integer The number typed into this row so far.
---@field held table<string, integer>
local Setup = {
  margin = 40,
  card_top = 92,
  card_height = 76,
  row_top = 272,
  row_height = 46,
}

function Setup:init()
  self.chosen, self.row, self.typed, self.held = choices.load(), 1, 0, {}
end

---@param _ number
---@param fleets Fleets
function Setup:tick(_, fleets)
  local down, across = repeater.step(self.held, "up", "down"), repeater.step(self.held, "left", "right")
  if down ~= 0 then
    self.row, self.typed = (self.row - 1 + down) % #self:rows() + 1, 0
    sound.play("click", nil, 0.5, 0.8)
  end
  if across ~= 0 then
    self:step(self:rows()[self.row], across)
    sound.play("click", nil, 0.5)
  end
  for digit in input.typed():gmatch("%d") do
    self:type(self:rows()[self.row], digit:byte() - ("0"):byte())
  end
  if input.pressed("start") then
    self:start(fleets)
  end
end

---@param screen Screen
function Setup:draw(screen)
  screen:text("GAME CLOCK", vec(self.margin, 34), 30, look.text)
  for preset = 1, #choices.presets + 1 do
    self:draw_card(screen, preset)
  end
  for row, name in ipairs(self:rows()) do
    if name ~= "preset" then
      self:draw_row(screen, name, self.row_top + (row - 2) * self.row_height, row == self.row)
    end
  end
  self:draw_preview(screen)
  look.hints(screen, {
    { key_names("up", "down"), "choose" },
    { key_names("left", "right"), "change" },
    { "0-9", "type a number" },
    { key_names("start"), "to the match" },
  }, space.height - 36)
end

---The settings that matter in the chosen mode.
---@return string[]
function Setup:rows()
  local mode = choices.control(self.chosen).mode
  local rows = { "preset", "players", "mode", "hours", "minutes", "seconds" }
  rows[#rows + 1] = choices.increment_names[mode] and "increment" or nil
  rows[#rows + 1] = mode == "byoyomi" and "periods" or nil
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
    chosen.custom, chosen.preset = choices.copy(choices.control(chosen)), #choices.presets + 1
    chosen.custom[name] = value
  end
end

---@param name string
---@param step integer
function Setup:step(name, step)
  self.typed = 0
  if name == "mode" then
    local at = 1
    for index, mode in ipairs(choices.modes) do
      at = mode == self:get(name) and index or at
    end
    self:set(name, choices.modes[(at - 1 + step) % #choices.modes + 1])
  else
    local least, most = unpack(choices.ranges[name] or { 1, #choices.presets + 1 })
    self:set(name, (self:get(name) - least + step) % (most - least + 1) + least)
  end
end

---Adds a digit to the number being typed, or begins a new number when that would be too large.
---@param name string
---@param digit integer
function Setup:type(name, digit)
  local range = choices.ranges[name]
  if range then
    local longer = self.typed * 10 + digit
    self.typed = longer <= range[2] and longer or digit
    self:set(name, math.max(range[1], self.typed))
  end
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
  local columns, gap = math.ceil((#choices.presets + 1) / 2), 8
  local size = vec((space.width - 2 * self.margin + gap) / columns - gap, self.card_height)
  local place = vec((preset - 1) % columns, (preset - 1) // columns)
  local corner = vec(self.margin, self.card_top) + place * (size + vec(gap, gap))
  local paper, ink, detail = look.panel, look.text, look.faint
  if preset == self.chosen.preset and self.row == 1 then
    paper, ink, detail = look.go, look.ink, look.ink
  elseif preset == self.chosen.preset then
    paper, ink, detail = look.raised, look.go, look.text
  end
  local card = { preset = preset, players = 2, custom = self.chosen.custom }
  local summary = words.summary(choices.options(card))
  screen:fill_rect(corner, size, paper)
  screen:text(choices.control(card).name or "Custom", corner + vec(16, 15), 20, ink)
  screen:text(summary, corner + vec(16, 48), math.min(13, (size.x - 32) / #summary / 0.9), detail)
end

---@param screen Screen
---@param name string
---@param y number
---@param focused boolean
function Setup:draw_row(screen, name, y, focused)
  local mode = choices.control(self.chosen).mode
  local label = name == "increment" and choices.increment_names[mode] or name:gsub("^.", string.upper)
  local value = name == "mode" and choices.mode_names[mode] or self:get(name) .. (name == "increment" and " s" or "")
  local width, middle = space.width / 2 - self.margin - 4, space.width / 2 - 160
  screen:fill_rect(vec(self.margin, y), vec(width, self.row_height - 4), focused and look.go or look.panel)
  screen:text(label, vec(self.margin + 16, y + 12), 18, focused and look.ink or look.faint)
  screen:text(value, vec(middle, y + 12), 18, focused and look.ink or look.text, "center")
  if focused then
    screen:text("<", vec(middle - 120, y + 12), 18, look.ink, "center")
    screen:text(">", vec(middle + 120, y + 12), 18, look.ink, "center")
  end
end

---@param screen Screen
function Setup:draw_preview(screen)
  local options = choices.options(self.chosen)
  local corner = vec(space.width / 2 + 4, self.row_top)
  local size = vec(space.width - self.margin - corner.x, 7 * self.row_height - 4)
  local playable = choices.playable(options)
  local rules = playable and words.rules(options) or "A match needs some time on the clock."
  screen:fill_rect(corner, size, look.panel)
  digits.draw(screen, (format(options.time):gsub("^0", "")), corner + vec(40, 40), size - vec(80, 80), look.text)
  screen:text(rules, vec(space.width / 2, corner.y + size.y + 34), 16, playable and look.text or look.flag, "center")
end

return Setup
