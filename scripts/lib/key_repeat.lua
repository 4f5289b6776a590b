-- A pair of actions that step a value down or up: once for a press, then again and again while held.
local Timer = require "lib.timer"

---@class KeyRepeat
---@field held? integer The step that is being repeated, -1 or 1.
---@field timer Timer
local KeyRepeat = { delay = 0.35, interval = 0.08 }
KeyRepeat.__index = KeyRepeat

---@param delay? number Seconds from the press to the first repeat.
---@param interval? number Seconds between repeats.
---@return KeyRepeat
function KeyRepeat.new(delay, interval)
  return setmetatable({ delay = delay, interval = interval, timer = Timer.new(0) }, KeyRepeat)
end

---Reads this cycle's input. A key that was already down before the first call does nothing.
---@param dt number
---@param less string
---@param more string
---@return integer step -1, 0 or 1.
function KeyRepeat:tick(dt, less, more)
  local pressed = input.pressed(more) and 1 or input.pressed(less) and -1
  if pressed then
    self.held = pressed
    self.timer:reset(self.delay)
    return pressed
  elseif not (self.held and input.down(self.held == 1 and more or less)) then
    self.held = nil
  elseif self.timer:tick(dt) then
    self.timer:reset(self.interval)
    return self.held
  end
  return 0
end

---Stops repeating until the next press.
function KeyRepeat:stop()
  self.held = nil
end

return KeyRepeat
