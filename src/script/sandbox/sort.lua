-- A stable `table.sort`. Lua's own picks pivots by the clock, so ties would fall differently in each run.

---@type fun(count: integer)
local pay = ...
local quicksort, move = table.sort, table.move

---@param a any
---@param b any
---@return boolean
local function ascending(a, b)
  return a < b
end

---Whether no one could tell two equal items apart, so that the quick sort in C will do.
---@param items any[]
---@param count integer
---@return boolean
local function ties_are_invisible(items, count)
  local sort = math.type(items[1]) or type(items[1])
  for index = 1, count do
    local item = items[index]
    if (math.type(item) or type(item)) ~= sort or item ~= item then
      return false
    end
  end
  return sort == "integer" or sort == "float" or sort == "string"
end

---Merges neighbouring runs of one item, then of two, and so on.
---@param items any[]
---@param count integer
---@param before fun(a: any, b: any): boolean
---@return any[] sorted
local function merge_sort(items, count, before)
  local merged, run = {}, 1
  while run < count do
    for first = 1, count, 2 * run do
      local middle, last = first + run - 1, math.min(first + 2 * run - 1, count)
      local left, right = first, middle + 1
      for place = first, last do
        if right <= last and (left > middle or before(items[right], items[left])) then
          merged[place], right = items[right], right + 1
        else
          merged[place], left = items[left], left + 1
        end
      end
    end
    items, merged, run = merged, items, 2 * run
  end
  return items
end

---@param list any[]
---@param before? fun(a: any, b: any): boolean
return function(list, before)
  if type(list) ~= "table" then
    error("table.sort expects a table, got " .. type(list), 2)
  elseif before ~= nil and type(before) ~= "function" then
    error("table.sort expects a function to compare with, got " .. type(before), 2)
  end
  local count = #list
  pay(count)
  -- Sorting a copy leaves the list whole if a comparison fails.
  local items = move(list, 1, count, 1, {})
  if not before and ties_are_invisible(items, count) then
    quicksort(items)
  else
    items = merge_sort(items, count, before or ascending)
  end
  move(items, 1, count, 1, list)
end
