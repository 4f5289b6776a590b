-- Pours the tables that a reload made into the ones they replace, which live objects still point to.
-- No script's code may run here, so every access is raw.

---@type table<string, any>, fun(value: any): integer
local debug, serial = ...

---@class Refill
---@field old_of table<table, table> For each new table, the one that it is poured into.
---@field taken table<table, boolean> The old tables that have a partner.
---@field is_new fun(value: any): boolean Whether the reload made it.
---@field are_versions fun(old: table, new: table): boolean Whether one file made both, before and in the reload.

---Vectors, shapes and flyers are values to replace, not tables to refill.
---@param value any
---@return boolean
local function is_open(value)
  local metatable = debug.getmetatable(value)
  return type(value) == "table" and not (metatable and rawget(metatable, "__metatable") ~= nil)
end

---The names in a table and then its indices, in an order that is the same in every run.
---@param of table
---@return (string|integer)[]
local function keys(of)
  local found = {}
  for key in next, of do
    if type(key) == "string" then
      found[#found + 1] = key
    end
  end
  table.sort(found)
  for index = 1, rawlen(of) do
    found[#found + 1] = index
  end
  return found
end

---The classes and functions among a function's upvalues, by name: how a file's local classes are found.
---@param of function
---@return table<string, any>
local function upvalues(of)
  local found = {}
  for index = 1, debug.getinfo(of, "u").nups do
    local name, value = debug.getupvalue(of, index)
    if type(value) == "function" or type(value) == "table" and rawget(value, "__index") ~= nil then
      found[name] = value
    end
  end
  return found
end

---Finds a partner for each new table: the old one that is reached in the same way.
---@param refill Refill
---@param queue [any, any][] Old and new values, to begin with those that the files returned.
local function match(refill, queue)
  local seen, done = {}, 0
  while done < #queue do
    done = done + 1
    local old, new = queue[done][1], queue[done][2]
    local old_parts, new_parts
    if type(old) == "function" and type(new) == "function" and not seen[new] and refill.is_new(new) then
      seen[new] = true
      old_parts, new_parts = upvalues(old), upvalues(new)
    elseif is_open(old) and is_open(new) and not refill.old_of[new] and not refill.taken[old] then
      if refill.are_versions(old, new) then
        refill.old_of[new], refill.taken[old] = old, true
        old_parts, new_parts = old, new
      end
    end
    for _, key in ipairs(new_parts and keys(new_parts) or {}) do
      local part = rawget(new_parts, key)
      if type(part) == "table" or type(part) == "function" then
        queue[#queue + 1] = { rawget(old_parts, key), part }
      end
    end
  end
end

---@param target table
---@param metatable table?
local function set_metatable(target, metatable)
  if not metatable or rawget(metatable, "__gc") == nil then
    debug.setmetatable(target, metatable)
  end
end

---Makes everything that the reload made point to the old tables instead of their partners.
---@param refill Refill
---@param roots any[]
local function redirect(refill, roots)
  local waiting, seen = {}, {}
  local function visit(value)
    if (type(value) == "table" or type(value) == "function") and not seen[value] and refill.is_new(value) then
      seen[value], waiting[#waiting + 1] = true, value
    end
    return refill.old_of[value]
  end
  for _, root in ipairs(roots) do
    visit(root)
  end
  while #waiting > 0 do
    local thing = table.remove(waiting)
    if type(thing) == "function" then
      for index = 1, debug.getinfo(thing, "u").nups do
        local old = visit(select(2, debug.getupvalue(thing, index)))
        if old then
          debug.setupvalue(thing, index, old)
        end
      end
    else
      local moved = {}
      for key, value in next, thing do
        rawset(thing, key, visit(value) or value)
        moved[key] = visit(key)
      end
      for key, old in next, moved do
        rawset(thing, old, rawget(thing, key))
        rawset(thing, key, nil)
      end
      local old = visit(debug.getmetatable(thing))
      if old then
        set_metatable(thing, old)
      end
    end
  end
end

---@param versions [any, any][] What each file that ran returned before (false if it is new) and now.
---@param mark integer Everything that the reload made has a later serial number.
---@param are_versions fun(old: table, new: table): boolean
---@return any[] kept What stands for each of those files from now on.
return function(versions, mark, are_versions)
  local function is_new(value)
    return serial(value) > mark
  end
  ---@type Refill
  local refill = { old_of = {}, taken = {}, is_new = is_new, are_versions = are_versions }
  local results = {}
  for index, pair in ipairs(versions) do
    results[index] = pair[2]
  end
  match(refill, versions)
  redirect(refill, results)
  for new, old in next, refill.old_of do
    for key in next, old do
      rawset(old, key, nil)
    end
    for key, value in next, new do
      rawset(old, key, value)
    end
    set_metatable(old, debug.getmetatable(new))
  end
  for index, result in ipairs(results) do
    results[index] = refill.old_of[result] or result
  end
  return results
end
