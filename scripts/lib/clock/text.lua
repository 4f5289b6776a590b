-- Milliseconds as a clock shows them.
local check = require "lib.clock.check"

local text = {}

local STEPS = { [0] = 1000, 100, 10, 1 }

---@param precise? boolean|integer
---@return integer
local function decimals_of(precise)
  if type(precise) == "number" then
    return check.whole("precise", precise, 0, 3)
  end
  return precise and 3 or 0
end

---A number that is the same for two calls of `format` exactly when their texts are.
---@param ms integer
---@param precise? boolean|integer
---@return integer
function text.key(ms, precise)
  local decimals = decimals_of(precise)
  return math.abs(ms) // STEPS[decimals] * 8 + decimals * 2 + (ms < 0 and 1 or 0)
end

---"05:00", "1:02:03", "1d 01:00:00" or "-00:07". What is not shown is cut off, never rounded up.
---@param ms integer
---@param precise? boolean|integer True adds three decimals, as in "00:09.250"; a number adds that many.
---@return string
function text.format(ms, precise)
  ms = check.whole("ms", ms)
  local decimals, size = decimals_of(precise), math.abs(ms)
  local days, hours = size // 86400000, size // 3600000 % 24
  local shown = ("%02d:%02d"):format(size // 60000 % 60, size // 1000 % 60)
  if days > 0 then
    shown = ("%dd %02d:%s"):format(days, hours, shown)
  elseif hours > 0 then
    shown = ("%d:%s"):format(hours, shown)
  end
  if decimals > 0 then
    shown = shown .. (".%03d"):format(size % 1000):sub(1, 1 + decimals)
  end
  return ms < 0 and "-" .. shown or shown
end

return text
