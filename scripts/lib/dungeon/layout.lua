-- A grid of cells, and the rooms that own some of them.
local expect = require "lib.expect"

---@class Cell
---@field x integer From 0.
---@field y integer From 0.
---@field index integer Its place in `layout.cells`, and a quick key for tables of your own.
---@field room Room? Nil in solid rock.

---@class Room
---@field cells Cell[]
---@field kind string? "cave", "diamond", "round" or "passage".
---@field origin Cell?

---@class Layout
---@field width integer
---@field height integer
---@field cells Cell[] Row by row.
---@field rooms Room[]
local Layout = { most_cells = 250000 }
Layout.__index = Layout

---@param width integer
---@param height integer
---@return Layout
function Layout.new(width, height)
  width, height = expect.whole("Layout.new: width", width, 1), expect.whole("Layout.new: height", height, 1)
  local area = 1.0 * width * height
  expect.that(area <= Layout.most_cells, "Layout.new: width x height", "at most " .. Layout.most_cells, area)
  local cells, index = {}, 0
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      index = index + 1
      cells[index] = { x = x, y = y, index = index, room = nil }
    end
  end
  return setmetatable({ width = width, height = height, cells = cells, rooms = {} }, Layout)
end

---@param value any
---@return boolean
function Layout.is_layout(value)
  return type(value) == "table" and type(value.cells) == "table" and value.neighbors ~= nil
end

---@param x integer
---@param y integer
---@return Cell? cell Nil outside.
function Layout:at(x, y)
  if type(x) ~= "number" or type(y) ~= "number" then
    expect.that(type(x) == "number", "layout:at: x", "a number", x)
    expect.that(false, "layout:at: y", "a number", y)
  end
  if x >= 0 and x < self.width and y >= 0 and y < self.height then
    return self.cells[y // 1 * self.width + x // 1 + 1]
  end
  return nil
end

---Whether this is one of the layout's own cells.
---@param cell any
---@return boolean
function Layout:owns(cell)
  return type(cell) == "table" and self.cells[cell.index] == cell
end

---The cells east, south, west and north, as far as there are any.
---@param cell Cell
---@return Cell[]
function Layout:neighbors(cell)
  local cells, width = self.cells, self.width
  local index = type(cell) == "table" and cell.index
  if not index or cells[index] ~= cell then
    expect.that(false, "layout:neighbors: cell", "a cell of this layout", cell)
  end
  local x, south, north = cell.x, cells[index + width], cells[index - width]
  if south and north and x > 0 and x < width - 1 then
    return { cells[index + 1], south, cells[index - 1], north }
  end
  local found = { x < width - 1 and cells[index + 1] or nil }
  found[#found + 1] = south
  found[#found + 1] = x > 0 and cells[index - 1] or nil
  found[#found + 1] = north
  return found
end

---The neighbours that are in no room.
---@param cell Cell
---@return Cell[]
function Layout:available_neighbors(cell)
  expect.that(self:owns(cell), "layout:available_neighbors: cell", "a cell of this layout", cell)
  local found = {}
  for _, neighbor in ipairs(self:neighbors(cell)) do
    if not neighbor.room then
      found[#found + 1] = neighbor
    end
  end
  return found
end

---Gives the room its `cells`: all of them, or none and an error. Adding a room again only claims its new cells.
---@param room Room
---@return Room
function Layout:add_room(room)
  local listed = type(room) == "table" and type(room.cells) == "table" and room.cells[1]
  expect.that(listed, "layout:add_room: room", "a table with a list of cells", room)
  local known = false
  for _, cell in ipairs(room.cells) do
    if not self:owns(cell) or (cell.room or room) ~= room then
      expect.that(self:owns(cell), "layout:add_room: each cell", "a cell of this layout", cell)
      expect.that(false, "layout:add_room: each cell", "in no other room", cell)
    end
    known = known or cell.room == room
  end
  for _, cell in ipairs(room.cells) do
    cell.room = room
  end
  if not known then
    table.insert(self.rooms, room)
  end
  return room
end

return Layout
