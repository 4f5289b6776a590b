-- Holds the match and turns key presses into its actions. Whatever could spoil a match works only while it is stopped.
local Match = require("lib.clock").Match
local repeater = require "lib.repeater"

---@class Arbiter: Flyer
---@field options MatchOptions
---@field match Match
---@field undo? Match The match as it would be without the last end of turn.
---@field selected integer Whose time the arrow keys adjust.
---@field first_flag? integer
---@field leaving number The seconds for which `leave` has been held.
---@field held table<string, integer>
local Arbiter = {
  leave_seconds = 1,
  adjust_step = 5000,
}

-- The actions that count from the moment of the press. Each is also the name of a method.
local TIMED = { "left_side", "right_side", "end_turn", "pause" }

function Arbiter:init()
  self.match = Match.new(self.options)
  self.selected, self.leaving, self.held = 1, 0, {}
end

---@param dt number
---@param fleets Fleets
function Arbiter:tick(dt, fleets)
  for _, press in ipairs(self:presses()) do
    self[press.action](self, math.max(press.at, self.match.since or 0))
  end
  self:watch_flags(input.now())
  local stopped = not self.match:running()
  if stopped then
    self:correct(input.now())
  end
  self.leaving = stopped and input.down("leave") and self.leaving + dt or 0
  if self.leaving >= self.leave_seconds then
    fleets:insert_coin("setup")
  end
end

---This cycle's presses, earliest first. After a stall there may be several.
---@return { action: string, at: integer }[]
function Arbiter:presses()
  local presses = {}
  for _, action in ipairs(TIMED) do
    if input.pressed(action) then
      presses[#presses + 1] = { action = action, at = input.pressed_at(action) }
    end
  end
  table.sort(presses, function(a, b)
    return a.at < b.at
  end)
  return presses
end

---@param at integer
function Arbiter:left_side(at)
  self:press_side(1, at)
end

---@param at integer
function Arbiter:right_side(at)
  self:press_side(2, at)
end

---As on a real clock, the first press starts the other side. With no sides, both keys end anyone's turn.
---@param side integer
---@param at integer
function Arbiter:press_side(side, at)
  local match = self.match
  local own_turn = match.players ~= 2 or match.current == side
  if match.players == 2 and own_turn and not match.started then
    match:switch(at)
  end
  if own_turn or not match.started then
    self:end_turn(at)
  end
end

---@param at integer
function Arbiter:end_turn(at)
  local match = self.match
  if not match.started then
    match:start(at)
  elseif match:running() then
    -- A flag that fell before this press must be seen before the next player's can fall.
    self:watch_flags(at)
    self.undo = match:copy()
    match:end_turn(at)
  else
    return
  end
  sound.play("clack", nil, 1, match.current % 2 == 0 and 1 or 0.85)
end

---@param at integer
function Arbiter:pause(at)
  if not self.match.started then
    return
  end
  self.match:pause(at)
  if self.undo then
    self.undo:pause(at)
  end
  self.selected = self.match.current
  sound.play("blip", nil, 0.5, self.match.paused and 0.75 or 1)
end

---@param now integer
function Arbiter:correct(now)
  if input.pressed("take_back") and self.undo then
    self.match, self.undo = self.undo, nil
    self.selected = self.match.current
    sound.play("click")
  elseif input.pressed("switch") then
    self.match:switch(now)
    self.selected, self.undo = self.match.current, nil
    sound.play("click")
  end
  self.selected = (self.selected - 1 + repeater.step(self.held, "left", "right")) % self.match.players + 1
  local change = repeater.step(self.held, "down", "up") * self.adjust_step
  -- Only the clock may make a flag fall.
  if change > 0 or change < 0 and self.match:remaining(self.selected, now) + change > 0 then
    self.match:adjust(self.selected, change, now)
    if self.undo then
      self.undo:adjust(self.selected, change, now)
    end
    sound.play("click")
  end
end

---Notes whose flag fell first, which decides the game if both are down before anyone looks.
---@param now integer
function Arbiter:watch_flags(now)
  if self.first_flag and self.match:flagged(self.first_flag, now) then
    return
  end
  self.first_flag = self.match:flagged(self.match.current, now) and self.match.current or nil
end

return Arbiter
