-- Shows the players' names on the set-up screen, and takes the typing of one.
local KeyRepeat = require "lib.key_repeat"
local choices = require "lib.choices"
local layout = require "lib.layout"
local look = require "lib.look"

---@class SetupNames: Flyer
---@field setup Setup
---@field erasing KeyRepeat
local Names = { layer = 1, age = 0 }

function Names:init()
  self.erasing = KeyRepeat.new()
end

---@param dt number
function Names:tick(dt)
  self.age = self.age + dt
  local player, names = self:typist(), self.setup.chosen.names
  local erased = self.erasing:tick(dt, "take_back", "take_back") ~= 0
  if player and names then
    local name = names[player] or ""
    if erased and name ~= "" then
      name = name:sub(1, utf8.offset(name, -1) - 1)
    end
    names[player] = choices.tidy(name .. input.typed())
  end
end

---@param screen Screen
function Names:draw(screen)
  local chosen = self.setup.chosen
  for player = 1, chosen.players do
    local box, typing = layout.name(self.setup, player), player == self:typist()
    local name, size = chosen.names[player] or "", math.min(22, box.size.x / (choices.longest_name + 3) / 0.9)
    local shown = name ~= "" and name or typing and "" or "PLAYER " .. player
    local at = box.corner + (box.size - vec(0, size)) / 2
    screen:fill_rect(box.corner, box.size, typing and look.raised or look.panel)
    screen:text(shown, at, size, typing and look.go or name == "" and look.faint or look.text, "center")
    if typing and self.age % 1 < 0.6 then
      screen:fill_rect(at + vec(screen:text_width(shown, size) / 2 + 2, -2), vec(3, size + 4), look.go)
    end
  end
end

---The player whose name is being typed.
---@return integer?
function Names:typist()
  local setup = self.setup
  return setup:rows()[setup.row] == "names" and setup.naming or nil
end

return Names
