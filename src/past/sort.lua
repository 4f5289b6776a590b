-- `table.sort` in the first two revisions. Scripts paid for its instructions, so not one of them may change.

---@type fun(instructions: number)
local charge = ...
local quicksort, move = table.sort, table.move

local RUN = 8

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

---@param items any[]
---@param first integer
---@param last integer
---@param before fun(a: any, b: any): boolean
local function insertion_sort(items, first, last, before)
  for index = first + 1, last do
    local item, place = items[index], index
    while place > first and before(item, items[place - 1]) do
      items[place] = items[place - 1]
      place = place - 1
    end
    items[place] = item
  end
end

---@param items any[]
---@param spare any[]
---@param first integer
---@param last integer
---@param before fun(a: any, b: any): boolean
local function merge_sort(items, spare, first, last, before)
  if last - first < RUN then
    return insertion_sort(items, first, last, before)
  end
  local middle = math.floor((first + last) / 2)
  merge_sort(items, spare, first, middle, before)
  merge_sort(items, spare, middle + 1, last, before)
  local left, left_end, right, place = 1, middle - first + 1, middle + 1, first
  move(items, first, middle, 1, spare)
  while left <= left_end and right <= last do
    if before(items[right], spare[left]) then
      items[place], right = items[right], right + 1
    else
      items[place], left = spare[left], left + 1
    end
    place = place + 1
  end
  move(spare, left, left_end, place, items)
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
  -- Sorting a copy leaves the list whole if a comparison fails.
  local items = move(list, 1, count, 1, {})
  if not before and ties_are_invisible(items, count) then
    charge(count * 30)
    quicksort(items)
  else
    merge_sort(items, {}, 1, count, before or ascending)
  end
  move(items, 1, count, 1, list)
end
