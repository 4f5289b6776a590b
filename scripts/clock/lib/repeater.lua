-- Key repeat, for stepping through numbers. lib.key_repeat does the work.
local KeyRepeat = require "lib.key_repeat"

local repeater = { wait = 24, every = 4 } -- In cycles.

---1 or -1 when one of the two actions is pressed or repeats, otherwise 0. Call it once a cycle.
---@param held table<string, KeyRepeat> Kept by the caller, and empty at first.
---@param less string
---@param more string
---@return integer
function repeater.step(held, less, more)
  held[less] = held[less] or KeyRepeat.new(repeater.wait * space.dt, repeater.every * space.dt)
  return held[less]:tick(space.dt, less, more)
end

return repeater
