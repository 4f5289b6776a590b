-- Guesses how much memory some values keep alive, to tell which script has filled it. Every access is raw.

---@type table<string, any>
local reflect = ...

local BYTES_AN_ENTRY = 40
local MOST_ENTRIES = 400000

---@param roots any[]
---@return integer bytes At least this much.
return function(roots)
  local seen, waiting, bytes, entries = {}, {}, 0, 0
  local function visit(value)
    entries, bytes = entries + 1, bytes + BYTES_AN_ENTRY
    local sort = type(value)
    if sort == "string" then
      bytes = bytes + #value
    elseif (sort == "table" or sort == "function") and not seen[value] then
      -- Another flyer answers for its own fields.
      local metatable = reflect.metatable_of(value)
      seen[value] = true
      waiting[#waiting + 1] = not (metatable and rawget(metatable, "__name") == "flyer") and value or nil
    end
  end
  table.move(roots, 1, #roots, 1, waiting)
  while #waiting > 0 and entries < MOST_ENTRIES do
    local thing = table.remove(waiting)
    if type(thing) == "function" then
      for index = 1, reflect.upvalue_count(thing) do
        visit(select(2, reflect.upvalue(thing, index)))
      end
    else
      for key, value in next, thing do
        visit(key)
        visit(value)
        if entries >= MOST_ENTRIES then
          break
        end
      end
    end
  end
  return bytes
end
