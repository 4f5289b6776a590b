-- Argument checks for libraries. An error gives the argument, what was expected and what came.
local expect = {}

---@param value any
---@return string
function expect.describe(value)
  if type(value) == "string" then
    return '"' .. value .. '"'
  elseif type(value) == "table" then
    return value.x and value.y and ("(%s, %s)"):format(value.x, value.y) or "a table"
  end
  return type(value) == "function" and "a function" or tostring(value)
end

---Raises the error at the line that called the library.
---@param ok any
---@param name string
---@param expected string
---@param value any
---@param helpers? integer How many of the library's own calls lie between its public function and this one.
function expect.that(ok, name, expected, value, helpers)
  if not ok then
    error(("%s must be %s, got %s"):format(name, expected, expect.describe(value)), 3 + (helpers or 0))
  end
end

---@param name string
---@param value any
---@param helpers? integer
function expect.amount(name, value, helpers)
  if not (type(value) == "number" and value >= 0 and value < math.huge) then
    expect.that(false, name, "a number, 0 or more", value, 1 + (helpers or 0))
  end
end

---@param name string
---@param value any
---@param least integer
---@param helpers? integer
---@return integer
function expect.whole(name, value, least, helpers)
  local whole = type(value) == "number" and math.tointeger(value)
  if not whole or whole < least then
    expect.that(false, name, ("a whole number, %d or more"):format(least), value, 1 + (helpers or 0))
  end
  return whole --[[@as integer]]
end

---Refuses a misspelt field, which would otherwise be ignored.
---@param name string
---@param value any
---@param known string The field names, joined by ", ".
---@param helpers? integer
function expect.fields(name, value, known, helpers)
  helpers = helpers or 0
  expect.that(type(value) == "table", name, "a table", value, 1 + helpers)
  for key in pairs(value) do
    if type(key) == "string" and not (", " .. known .. ","):find(", " .. key .. ",", 1, true) then
      error(('%s has no field "%s"; it takes %s'):format(name, key, known), 3 + helpers)
    end
  end
end

return expect
