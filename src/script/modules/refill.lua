-- Copies the tables that a reload made into the ones they replace, which live objects still point to.
-- No script's code may run here, so every access is raw.

---@type table<string, any>
local reflect = ...

-- Tables deeper in a very large module are replaced instead.
local MOST_STEPS = 200000

---@class Refill
---@field old_of table<table, table> For each new table, the one that it is copied into.
---@field is_new fun(value: any): boolean Whether the reload made it.
---@field are_versions fun(old: table, new: table): boolean Whether one file made both, before and in the reload.
---@field follows_metatables boolean Whether to look for a class's methods behind its metatable too.

---Vectors, shapes and flyers are values to replace, not tables to refill.
---@param value any
---@return boolean
local function is_open(value)
  local metatable = reflect.metatable_of(value)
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

---@param refill Refill
---@param value any
---@return boolean
local function is_class(refill, value)
  local metatable = refill.follows_metatables and is_open(value) and reflect.metatable_of(value)
  -- The metatable of a class's object is its own `__index`; that of the class itself makes objects or takes methods.
  if metatable and not rawequal(rawget(metatable, "__index"), metatable) then
    if rawget(metatable, "__call") or rawget(metatable, "__newindex") then
      return true
    end
  end
  for key, member in next, type(value) == "table" and value or {} do
    if key == "__index" or type(member) == "function" then
      return true
    end
  end
  return false
end

---A function's upvalues by name, which is how a file's local classes are found.
---@param refill Refill
---@param of function
---@param code_only boolean Whether to leave out all but functions and classes.
---@return table<string, any>
local function upvalues(refill, of, code_only)
  local found = {}
  for index = 1, reflect.upvalue_count(of) do
    local name, value = reflect.upvalue(of, index)
    if name ~= "_ENV" and (not code_only or type(value) == "function" or is_class(refill, value)) then
      found[name] = value
    end
  end
  return found
end

---@class Couple
---@field old table
---@field new table
---@field shared integer How many keys both have.

---Every old and new table that are reached in the same way. One with two names can be in several couples.
---@param refill Refill
---@param queue [any, any, integer][] Old and new values, and which file led to them. At first, what the files returned.
---@return Couple[]
local function couples(refill, queue)
  local found, seen, done = {}, {}, 0
  while done < math.min(#queue, MOST_STEPS) do
    done = done + 1
    local old, new, file = table.unpack(queue[done], 1, 3)
    local old_parts, new_parts, couple
    seen[new] = seen[new] or {}
    if type(old) == "function" and type(new) == "function" and refill.is_new(new) and not seen[new][old] then
      seen[new][old], old_parts, new_parts = true, upvalues(refill, old, false), upvalues(refill, new, true)
    elseif is_open(old) and is_open(new) and not seen[new][old] and refill.are_versions(old, new) then
      couple = { old = old, new = new, shared = 0 }
      seen[new][old], old_parts, new_parts, found[#found + 1] = true, old, new, couple
      if refill.follows_metatables and reflect.metatable_of(new) then
        queue[#queue + 1] = { reflect.metatable_of(old), reflect.metatable_of(new), file }
      end
    end
    for _, key in ipairs(new_parts and keys(new_parts) or {}) do
      local before, now = rawget(old_parts, key), rawget(new_parts, key)
      if couple and before ~= nil then
        couple.shared = couple.shared + 1
      end
      if type(now) == "table" or type(now) == "function" then
        queue[#queue + 1] = { before, now, file }
      end
    end
  end
  return found
end

---The file that led to the most values, if there were too many to look at all that had an earlier version.
---@param refill Refill
---@param queue [any, any, integer][] As `couples` has left it.
---@return integer?
local function too_large(refill, queue)
  local counts, largest, is_cut = {}, 1, false
  for place, entry in ipairs(queue) do
    local old, new, file = entry[1], entry[2], entry[3]
    counts[file] = (counts[file] or 0) + 1
    largest = counts[file] > (counts[largest] or 0) and file or largest
    is_cut = is_cut or place > MOST_STEPS and is_open(old) and is_open(new) and refill.are_versions(old, new)
  end
  return is_cut and largest or nil
end

---Gives each new table at most one partner. A name such as `current` may have pointed to one table and now to
---another, so the couples with no rival go first, and then the most alike.
---@param refill Refill
---@param all Couple[]
local function match(refill, all)
  local offers, taken = {}, {}
  for _, couple in ipairs(all) do
    offers[couple.old], offers[couple.new] = (offers[couple.old] or 0) + 1, (offers[couple.new] or 0) + 1
  end
  table.sort(all, function(a, b)
    local a_rivals, b_rivals = math.min(offers[a.old], offers[a.new]), math.min(offers[b.old], offers[b.new])
    return a_rivals < b_rivals or a_rivals == b_rivals and a.shared > b.shared
  end)
  for _, couple in ipairs(all) do
    if not taken[couple.old] and not refill.old_of[couple.new] then
      refill.old_of[couple.new], taken[couple.old] = couple.old, true
    end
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
      for index = 1, reflect.upvalue_count(thing) do
        local old = visit(select(2, reflect.upvalue(thing, index)))
        if old then
          reflect.set_upvalue(thing, index, old)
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
      local old = visit(reflect.metatable_of(thing))
      if old then
        reflect.set_metatable(thing, old)
      end
    end
  end
end

---@param versions [any, any][] What each file that ran returned before (false if it is new) and now.
---@param mark integer Everything that the reload made has a later serial number.
---@param are_versions fun(old: table, new: table): boolean
---@param follows_metatables boolean
---@return any[] kept What stands for each of those files from now on.
---@return integer? too_large Which of them was refilled only in part.
return function(versions, mark, are_versions, follows_metatables)
  local function is_new(value)
    return reflect.serial(value) > mark
  end
  ---@type Refill
  local refill = { old_of = {}, is_new = is_new, are_versions = are_versions, follows_metatables = follows_metatables }
  local results, queue = {}, {}
  for index, pair in ipairs(versions) do
    results[index], queue[index] = pair[2], { pair[1], pair[2], index }
  end
  match(refill, couples(refill, queue))
  local cut_short = too_large(refill, queue)
  redirect(refill, results)
  for new, old in next, refill.old_of do
    for key in next, old do
      rawset(old, key, nil)
    end
    for key, value in next, new do
      rawset(old, key, value)
    end
    reflect.set_metatable(old, reflect.metatable_of(new))
  end
  for index, result in ipairs(results) do
    results[index] = refill.old_of[result] or result
  end
  return results, cut_short
end
