-- The ways in which this game words its keys. lib.key_names does the work.
local key_names = require "lib.key_names"

local keys = { flying = { "up", "left", "down", "right" }, first = key_names }

---Up to two of the action's keys, such as "SPACE or J".
---@param action string
---@return string
function keys.both(action)
  return key_names(action, { most = 2 })
end

---The four flying keys together, such as "ARROWS or W A S D".
---@return string
function keys.flight()
  local up, left, down, right = unpack(keys.flying)
  return (key_names(up, left, down, right, { most = 2, arrows = true }):gsub("(%w)/", "%1 "))
end

return keys
