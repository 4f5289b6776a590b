-- What the second revision changes in `sandbox.lua`, whose own instructions must stay as they are.

---@type table<string, any>, table<string, any>
local tools, host = ...
local shared, metatable_of = tools.shared, host.metatable_of
local plain_getmetatable, numbered = shared.getmetatable, shared.tostring

-- Every file sees the same stand-ins for the host's metatables. Libraries write to them, so that is no error.
local unchanging = { __metatable = "stand-in", __newindex = host.note_ignored_change }
for _, stand_in in next, tools.stand_ins do
  setmetatable(stand_in, unchanging)
end

---@param value any
---@return any
function shared.getmetatable(value)
  local shown = plain_getmetatable(value)
  if shown == "stand-in" then
    return nil
  end
  return shown
end

local is_shared = { fleets = true, screen = true, ["stand-in"] = true }

---A table that every file shares gets to refuse the change.
---@param target table
---@param key any
---@param value any
---@return table
function shared.rawset(target, key, value)
  if is_shared[getmetatable(target)] then
    target[key] = value
    return target
  end
  return rawset(target, key, value)
end

---Calls a table by its `__name`, as Lua does.
---@param value any
---@return string
function shared.tostring(value)
  local metatable = type(value) == "table" and metatable_of(value)
  local name = metatable and rawget(metatable, "__tostring") == nil and rawget(metatable, "__name")
  if type(name) == "string" then
    return name .. numbered(value):sub(#"table" + 1)
  end
  return numbered(value)
end
