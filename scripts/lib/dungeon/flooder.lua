-- Visits cells breadth first, through those that pass every filter. The start is always visited.
local Layout = require "lib.dungeon.layout"
local expect = require "lib.expect"

---@class Flooder
---@field layout Layout
---@field start Cell
---@field filters (fun(cell: Cell): any)[]
---@field reach number
local Flooder = {}
Flooder.__index = Flooder

---@param layout Layout
---@param start Cell
---@return Flooder
function Flooder.new(layout, start)
  expect.that(Layout.is_layout(layout), "Flooder.new: layout", "a Layout", layout)
  expect.that(layout:owns(start), "Flooder.new: start", "a cell inside this layout", start)
  return setmetatable({ layout = layout, start = start, filters = {}, reach = math.huge }, Flooder)
end

---@param passes fun(cell: Cell): any
---@return Flooder self
function Flooder:where(passes)
  expect.that(type(passes) == "function", "flooder:where: the filter", "a function", passes)
  table.insert(self.filters, passes)
  return self
end

---@return Flooder self
function Flooder:in_any_room()
  return self:where(function(cell)
    return cell.room
  end)
end

---@param room Room
---@return Flooder self
function Flooder:in_room(room)
  expect.that(type(room) == "table" and room.cells, "flooder:in_room: room", "a room", room)
  return self:where(function(cell)
    return cell.room == room
  end)
end

---Keeps to cells that are in no room.
---@return Flooder self
function Flooder:available()
  return self:where(function(cell)
    return not cell.room
  end)
end

---@param steps number
---@return Flooder self
function Flooder:within(steps)
  expect.amount("flooder:within: steps", steps)
  self.reach = steps
  return self
end

---An iterator, nearest first. It works only as far as it is asked to, so leaving the loop early is cheap.
---@return fun(): Cell?, integer, Cell? iterator A cell, its distance, and the cell that it was reached from.
function Flooder:flood()
  local layout, filters, reach = self.layout, self.filters, self.reach
  local queue, distances, sources = { self.start }, { 0 }, {}
  local met, head, tail = { [self.start] = true }, 0, 1
  return function()
    if head == tail then
      return nil, 0, nil
    end
    head = head + 1
    local cell, distance = queue[head], distances[head]
    local neighbors = distance + 1 <= reach and layout:neighbors(cell) or {}
    for side = 1, #neighbors do
      local neighbor = neighbors[side]
      if not met[neighbor] then
        met[neighbor] = true
        local passes = true
        for index = 1, #filters do
          passes = passes and filters[index](neighbor)
        end
        if passes then
          tail = tail + 1
          queue[tail], distances[tail], sources[tail] = neighbor, distance + 1, cell
        end
      end
    end
    return cell, distance, sources[head]
  end
end

---@param wanted fun(cell: Cell): any
---@return Cell? cell, integer? distance
function Flooder:nearest(wanted)
  expect.that(type(wanted) == "function", "flooder:nearest: the test", "a function", wanted)
  for cell, distance in self:flood() do
    if wanted(cell) then
      return cell, distance
    end
  end
end

---A shortest path, from the start to the goal and including both.
---@param goal Cell
---@return Cell[]? path Nil when there is no way.
function Flooder:path_to(goal)
  expect.that(self.layout:owns(goal), "flooder:path_to: goal", "a cell inside this layout", goal)
  local sources = {}
  for cell, distance, source in self:flood() do
    sources[cell] = source
    if cell == goal then
      local path = {}
      for index = 1, distance + 1 do
        path[index] = goal
      end
      for index = distance, 1, -1 do
        path[index] = sources[path[index + 1]]
      end
      return path
    end
  end
end

return Flooder
