-- Grows rooms of an exact size from one cell, and adds them to the layout.
local Layout = require "lib.dungeon.layout"
local expect = require "lib.expect"

---@class RoomPlan
---@field cells integer How many. The room has fewer only when it is boxed in.
---@field origin Cell
---@field where? fun(cell: Cell): any Limits the cells that it may grow into.

---@class RoomMaker
---@field layout Layout
local RoomMaker = {}
RoomMaker.__index = RoomMaker

---@param layout Layout
---@param kind string
---@param plan RoomPlan
local function check(layout, kind, plan)
  local name = "maker:" .. kind
  expect.fields(name .. ": the plan", plan, "cells, origin, where", 1)
  expect.whole(name .. ": cells", plan.cells, 1, 1)
  expect.that(layout:owns(plan.origin), name .. ": origin", "a cell inside this layout", plan.origin, 1)
  expect.that(not plan.origin.room, name .. ": origin", "a cell that no room has taken", plan.origin, 1)
  expect.that(plan.where == nil or type(plan.where) == "function", name .. ": where", "a function", plan.where, 1)
end

---Takes the free cell beside the room that is nearest to the origin, again and again.
---@param layout Layout
---@param plan RoomPlan
---@param ring_of fun(dx: integer, dy: integer): integer A whole distance from the origin.
---@return Cell[]
local function grow_nearest(layout, plan, ring_of)
  local origin, where = plan.origin, plan.where
  local cells, met = {}, { [origin] = true }
  -- A queue for each distance does the work of a heap, at a fixed cost for each cell.
  local rings, ring, waiting = { [0] = { origin, next = 1 } }, 0, 1
  while waiting > 0 and #cells < plan.cells do
    local queue = rings[ring]
    local cell = queue and queue[queue.next]
    if cell then
      queue.next, waiting = queue.next + 1, waiting - 1
      cells[#cells + 1] = cell
      local neighbors = layout:neighbors(cell)
      for side = 1, #neighbors do
        local neighbor = neighbors[side]
        if not met[neighbor] and not neighbor.room and (not where or where(neighbor)) then
          local its = ring_of(neighbor.x - origin.x, neighbor.y - origin.y)
          local its_queue = rings[its] or { next = 1 }
          rings[its], its_queue[#its_queue + 1] = its_queue, neighbor
          met[neighbor], waiting, ring = true, waiting + 1, its < ring and its or ring
        end
      end
    else
      ring = ring + 1
    end
  end
  return cells
end

---@param layout Layout
---@return RoomMaker
function RoomMaker.new(layout)
  expect.that(Layout.is_layout(layout), "RoomMaker.new: layout", "a Layout", layout)
  return setmetatable({ layout = layout }, RoomMaker)
end

---A ragged room, grown from a random member into a random free neighbour.
---@param plan RoomPlan
---@return Room
function RoomMaker:cave(plan)
  local layout = self.layout
  check(layout, "cave", plan)
  local origin, where = plan.origin, plan.where
  local cells, growing, taken, free = { origin }, { origin }, { [origin] = true }, {}
  while #cells < plan.cells and #growing > 0 do
    local pick = math.random(#growing)
    local neighbors, count = layout:neighbors(growing[pick]), 0
    for side = 1, #neighbors do
      local neighbor = neighbors[side]
      if not taken[neighbor] and not neighbor.room and (not where or where(neighbor)) then
        count = count + 1
        free[count] = neighbor
      end
    end
    if count > 0 then
      local cell = free[math.random(count)]
      cells[#cells + 1], growing[#growing + 1], taken[cell] = cell, cell, true
    else
      -- A member that is closed in is never picked again, so the loop ends.
      growing[pick] = growing[#growing]
      growing[#growing] = nil
    end
  end
  return (layout:add_room { kind = "cave", origin = origin, cells = cells })
end

---A square on its corner.
---@param plan RoomPlan
---@return Room
function RoomMaker:diamond(plan)
  check(self.layout, "diamond", plan)
  local cells = grow_nearest(self.layout, plan, function(dx, dy)
    return math.abs(dx) + math.abs(dy)
  end)
  return (self.layout:add_room { kind = "diamond", origin = plan.origin, cells = cells })
end

---A disc.
---@param plan RoomPlan
---@return Room
function RoomMaker:round(plan)
  check(self.layout, "round", plan)
  local cells = grow_nearest(self.layout, plan, function(dx, dy)
    return math.floor(16 * math.sqrt(dx * dx + dy * dy))
  end)
  return (self.layout:add_room { kind = "round", origin = plan.origin, cells = cells })
end

return RoomMaker
