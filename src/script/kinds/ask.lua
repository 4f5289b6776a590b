-- Asks a class for its members by name.

---@type table
local class = ...

local NO_MEMBER = "not a member of any class"

---@param name string
---@return any
local function look_up(name)
  return class[name]
end

---A strict class raises an error for a name that it lacks.
---@param name string
---@return any
local function member(name)
  local ok, value = pcall(look_up, name)
  if ok then
    return value
  end
  return nil
end

---@param names string[]
---@return table<string, any>
return function(names)
  local found = {}
  -- A table that has an answer for every name tells nothing.
  if member(NO_MEMBER) ~= nil then
    rawset(class, NO_MEMBER, nil)
    return found
  end
  for _, name in ipairs(names) do
    found[name] = member(name)
  end
  return found
end
