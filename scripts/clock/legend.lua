-- The strip under the clocks: the state of the match, and the keys and buttons that work in it.
local key_names = require "lib.key_names"
local layout = require "lib.layout"
local look = require "lib.look"
local words = require "lib.words"

---@class Legend: Flyer
---@field arbiter Arbiter
local Legend = { layer = 1 }

function Legend:tick()
  local match = self.arbiter.match
  if match:running() then
    return
  end
  local buttons = { match.started and { "pause", "Resume" } or { "end_turn", "Start" }, { "switch", "Switch" } }
  buttons[#buttons + 1] = { "leave", "Set-up" }
  buttons[#buttons + 1] = match.started and { "club_rematch", "Rematch" } or nil
  buttons[#buttons + 1] = self.arbiter.undo and { "take_back", "Take back" } or nil
  input.touch { stick = { left = "left", right = "right", up = "up", down = "down" }, buttons = buttons }
end

---@param screen Screen
function Legend:draw(screen)
  local arbiter, match = self.arbiter, self.arbiter.match
  local leaving = math.max(arbiter.leaving, arbiter.rematching) / arbiter.leave_seconds
  local top = space.height - look.footer
  local state, color = ("MOVE %d"):format(math.floor(match.turns) + 1), look.text
  if not match:running() then
    state, color = self:stopped_state(), look.ink
    screen:fill_rect(vec(0, top + 8), vec(space.width, 34), look.hurry)
    screen:fill_rect(vec(0, top + 8), vec(space.width * math.min(1, leaving), 34), look.flag)
  end
  screen:text(state, vec(space.width / 2, top + 16), 18, color, "center")
  screen:text(words.summary(match), vec(2 * look.margin, top + 19), 12, color)
  look.hints(screen, self:hints(), top + 54)
  if match.started then
    look.button(screen, layout.button("pause"), match.paused and "RESUME" or "PAUSE", look.raised, look.text)
  end
  if match.paused then
    look.button(screen, layout.button("rematch"), "REMATCH", look.raised, look.text)
  end
  if not match:running() then
    look.button(screen, layout.button("leave"), "SET-UP", look.raised, look.text)
  end
end

---@return string
function Legend:stopped_state()
  local arbiter, match, winner = self.arbiter, self.arbiter.match, self.arbiter:winner()
  if layout.pointed(layout.button("leave")) then
    return "HOLD TO LEAVE THIS MATCH"
  elseif match.paused and layout.pointed(layout.button("rematch")) then
    return "HOLD FOR A NEW MATCH"
  elseif winner then
    return words.player(arbiter.names, winner) .. " WINS ON TIME"
  elseif arbiter.stop and match:flagged(match.current, input.now()) then
    return words.player(arbiter.names, match.current) .. " IS OUT OF TIME"
  end
  return match.started and "PAUSED" or "READY"
end

---@return string[][]
function Legend:hints()
  local match = self.arbiter.match
  if input.device() == "touch" then
    local stopped = { { "STICK", "adjust" }, { "hold SET-UP", "leave" } }
    table.insert(stopped, match.started and { "hold REMATCH", "play again" } or { "TAP", "a clock: start" })
    return match:running() and { { "TAP", "your clock: end turn" } } or stopped
  elseif match:running() then
    return {
      { key_names("end_turn"), "or a click on your clock: end turn" },
      { key_names("pause"), "pause, correct or leave" },
    }
  end
  local hints = {
    match.started and { key_names("pause"), "resume" } or { key_names("end_turn"), "or a click on a clock: start" },
    { key_names("switch"), "switch" },
    { key_names("left", "right", "up", "down"), "adjust" },
    { "hold " .. key_names("leave"), "set-up" },
  }
  if match.started then
    table.insert(hints, #hints, { "hold " .. key_names("club_rematch"), "rematch" })
  end
  if self.arbiter.undo then
    table.insert(hints, 2, { key_names("take_back"), "take back" })
  end
  return hints
end

return Legend
