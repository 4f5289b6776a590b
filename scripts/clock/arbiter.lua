-- Holds the match and turns key presses into its actions. Whatever could spoil a match works only while it is stopped.
local KeyRepeat = require "lib.key_repeat"
local Match = require("lib.clock").Match
local layout = require "lib.layout"

---@class Arbiter: Flyer
---@field options MatchOptions
---@field match Match
---@field undo? Match The match as it would be without the last end of turn.
---@field selected integer Whose time the arrow keys adjust.
---@field first_flag? integer
---@field leaving number The seconds for which `leave` has been held.
---@field picking KeyRepeat
---@field adjusting KeyRepeat
---@field names? table<integer, string>
---@field stop? boolean Whether the clocks stop when a flag falls.
---@field pointed? integer The player whose clock the mouse is over.
local Arbiter = {
  leave_seconds = 1,
  adjust_step = 5000,
  rematching = 0, -- The seconds for which `club_rematch` has been held.
  opener = 1, -- Who moved first.
}

-- The actions that count from the moment of the press. Beside each is the method that it calls.
local TIMED = {
  { "left_side", "left_side" },
  { "right_side", "right_side" },
  { "end_turn", "end_turn" },
  { "pause", "pause" },
  { "club_click", "click" },
}

function Arbiter:init()
  self.match = Match.new(self.options)
  self.selected, self.leaving = 1, 0
  self.picking, self.adjusting = KeyRepeat.new(), KeyRepeat.new()
end

---@param dt number
---@param fleets Fleets
function Arbiter:tick(dt, fleets)
  self.pointed = nil
  for _, face in ipairs(fleets:all("face")) do
    local corner, size = face:bounds()
    self.pointed = layout.pointed { corner = corner, size = size } and face.player or self.pointed
  end
  for _, press in ipairs(self:presses()) do
    local at = math.max(press.at, self.match.since or 0)
    if self:stop_at_flag(at) then
      break
    end
    self[press.method](self, at)
  end
  self:stop_at_flag(input.now())
  self:watch_flags(input.now())
  local stopped = not self.match:running()
  if stopped then
    self:correct(input.now())
  end
  local clicking = input.down("club_click")
  local leaving = input.down("leave") or clicking and layout.pointed(layout.button("leave"))
  local rematching = input.down("club_rematch") or clicking and layout.pointed(layout.button("rematch"))
  self.leaving = stopped and leaving and self.leaving + dt or 0
  self.rematching = stopped and self.match.started and rematching and self.rematching + dt or 0
  if self.leaving >= self.leave_seconds then
    fleets:insert_coin("setup")
  elseif self.rematching >= self.leave_seconds then
    self:rematch()
  end
end

---This cycle's presses, earliest first. After a stall there may be several.
---@return { method: string, at: integer }[]
function Arbiter:presses()
  local presses = {}
  for _, timed in ipairs(TIMED) do
    local action, method = unpack(timed)
    if input.pressed(action) then
      presses[#presses + 1] = { method = method, at = input.pressed_at(action) }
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

---A click on a player's own clock is that player's key. While paused, it picks whose time the arrows adjust.
---@param at integer
function Arbiter:click(at)
  local match, player = self.match, self.pointed
  if layout.pointed(layout.button("pause")) then
    self:pause(at)
  elseif player and match.paused then
    self.selected = player
  elseif player and (player == match.current or not match.started) then
    self:press_side(player, at)
  end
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
    self.opener = match.current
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
  self.selected = (self.selected - 1 + self.picking:tick(space.dt, "left", "right")) % self.match.players + 1
  local change = self.adjusting:tick(space.dt, "down", "up") * self.adjust_step
  -- Only the clock may make a flag fall.
  if change > 0 or change < 0 and self.match:remaining(self.selected, now) + change > 0 then
    self.match:adjust(self.selected, change, now)
    if self.undo then
      self.undo:adjust(self.selected, change, now)
    end
    sound.play("click")
  end
end

---If the players asked for it, pauses the match at the very moment that a flag fell. Resuming plays on past that flag.
---@param now integer
---@return boolean stopped
function Arbiter:stop_at_flag(now)
  local match, player = self.match, self.match.current
  if not (self.stop and match:flagged(player, now)) or match.clocks[player].fallen then
    return false
  end
  self:pause(math.max(now + match:remaining(player, now), match.since + 1))
  return true
end

---Who has won on time: in a match for two that stopped at the first flag, the other player.
---@return integer?
function Arbiter:winner()
  local match = self.match
  local decided = self.stop and match.paused and match.players == 2 and self.first_flag == match.current
  return decided and match:next_player() or nil
end

---Sets the same match up again, with the next player to move first.
function Arbiter:rematch()
  self.match, self.undo, self.first_flag, self.rematching = Match.new(self.options), nil, nil, 0
  for _ = 1, self.opener % self.match.players do
    self.match:switch(input.now())
  end
  self.selected = self.match.current
  sound.play("blip", nil, 0.5, 1.5)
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
