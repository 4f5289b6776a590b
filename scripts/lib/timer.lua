-- Timers that hold two numbers and no callback, so they keep their place through a reload.

---@class Timer
---@field seconds number How long it runs.
---@field elapsed number
local Timer = {}
Timer.__index = Timer

-- Sixty sixtieths add up to a hair under one, which would otherwise cost a whole cycle.
local ROUNDING = 1e-9

---@param seconds any
---@return number
local function checked(seconds)
  if type(seconds) ~= "number" or seconds ~= seconds or seconds < 0 then
    error("a timer needs 0 or more seconds, not " .. tostring(seconds), 3)
  end
  return seconds
end

---@param seconds number
---@return Timer
function Timer.new(seconds)
  return setmetatable({ seconds = checked(seconds), elapsed = 0 }, Timer)
end

---Lets time pass.
---@param dt number
---@return boolean done True from the moment it runs out until it is reset.
function Timer:tick(dt)
  self.elapsed = self.elapsed + dt
  return self.elapsed >= self.seconds - ROUNDING
end

---Lets time pass, and starts again whenever it runs out.
---@param dt number
---@param seconds? number A new length, which applies at once.
---@return boolean due True once each time round.
function Timer:every(dt, seconds)
  if seconds and seconds ~= self.seconds then
    self.seconds = checked(seconds)
  end
  if not self:tick(dt) then
    return false
  end
  -- The overshoot is carried so that a period between two cycles stays right on average.
  self.elapsed = math.max(0, math.min(self.elapsed - self.seconds, dt))
  return true
end

---Starts again.
---@param seconds? number A new length.
function Timer:reset(seconds)
  self.seconds = seconds and checked(seconds) or self.seconds
  self.elapsed = 0
end

---@return boolean
function Timer:done()
  return self.elapsed >= self.seconds - ROUNDING
end

---@return number seconds Never below 0.
function Timer:remaining()
  return self:done() and 0 or self.seconds - self.elapsed
end

---@return number share From 0 at the start to 1 when done.
function Timer:progress()
  return self:done() and 1 or self.elapsed / self.seconds
end

return Timer
