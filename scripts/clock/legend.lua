-- The strip under the clocks: the state of the match, and the keys that work in it.
local key_names = require "lib.key_names"
local look = require "lib.look"
local words = require "lib.words"

---@class Legend: Flyer
---@field arbiter Arbiter
local Legend = { layer = 1 }

---@param screen Screen
function Legend:draw(screen)
  local match, leaving = self.arbiter.match, self.arbiter.leaving / self.arbiter.leave_seconds
  local top = space.height - look.footer
  local state, color = ("MOVE %d"):format(math.floor(match.turns) + 1), look.text
  if not match:running() then
    state, color = match.started and "PAUSED" or "READY", look.ink
    screen:fill_rect(vec(0, top + 8), vec(space.width, 34), look.hurry)
    screen:fill_rect(vec(0, top + 8), vec(space.width * math.min(1, leaving), 34), look.flag)
  end
  screen:text(state, vec(space.width / 2, top + 15), 20, color, "center")
  screen:text(words.summary(match), vec(2 * look.margin, top + 19), 12, color)
  look.hints(screen, self:hints(), top + 54)
end

---@return string[][]
function Legend:hints()
  local match = self.arbiter.match
  if match:running() then
    return { { key_names("end_turn"), "end turn" }, { key_names("pause"), "pause, correct or leave" } }
  end
  local hints = {
    match.started and { key_names("pause"), "resume" } or { key_names("end_turn"), "start" },
    { key_names("switch"), "switch" },
    { key_names("left", "right", "up", "down"), "adjust" },
    { "hold " .. key_names("leave"), "set-up" },
  }
  if self.arbiter.undo then
    table.insert(hints, 2, { key_names("take_back"), "take back" })
  end
  return hints
end

return Legend
