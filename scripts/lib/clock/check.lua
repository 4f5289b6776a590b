-- The errors of lib.clock: each names the argument, what was expected and what came.
local check = {}

---@param value any
---@return string
function check.describe(value)
  if type(value) == "string" then
    return '"' .. value .. '"'
  end
  return type(value) == "table" and "a table" or tostring(value)
end

---@param name string
---@param expected string
---@param value any
function check.refuse(name, expected, value)
  error(("clock: %s must be %s, got %s"):format(name, expected, check.describe(value)), 0)
end

---The value as an integer, so that 0.5 * 60000 will do for a time.
---@param name string
---@param value any
---@param least? integer
---@param most? integer
---@return integer
function check.whole(name, value, least, most)
  local whole = type(value) == "number" and math.tointeger(value)
  if not whole or whole < (least or whole) or whole > (most or whole) then
    local range = most and (" from %d to %d"):format(least, most) or least and (", %d or more"):format(least) or ""
    check.refuse(name, "a whole number" .. range, value)
  end
  return whole --[[@as integer]]
end

return check
