-- The look of the walls, built once as shapes, in short pieces so that only those in view are drawn.
local outline = require "lib.outline"

local scenery = {
  piece_length = 12, -- In points of the wall.
  strata = { 11, 27, 50 }, -- How deep in the rock each fainter line lies.
  growth_chance = 0.75,
  most_floor_points = 8000, -- A shape has a limit, so the floor of a huge cave is coarser.
}

---@class Piece
---@field x number
---@field y number
---@field reach number How far from there it may draw.
---@field light number?
---@field wall Shape
---@field strata Shape[]
---@field growth { at: Vec, angle: number, scale: number, form: integer }?

---@param loop WallPoint[]
---@param index integer
---@return WallPoint
local function around(loop, index)
  return loop[(index - 1) % #loop + 1]
end

---The direction into the rock, averaged over `reach` points each way.
---@param loop WallPoint[]
---@param index integer
---@param reach integer
---@return number x, number y
local function inward(loop, index, reach)
  reach = math.min(reach, #loop // 4)
  local before, after = around(loop, index - reach), around(loop, index + reach)
  local dx, dy = after.x - before.x, after.y - before.y
  local length = math.sqrt(dx * dx + dy * dy)
  return dy / length, -dx / length
end

---Lines that echo the wall from inside the rock, and crowd together where it is thin.
---@param loop WallPoint[]
---@param walls Walls
---@return WallPoint[][]
local function strata_of(loop, walls)
  local lines, deepest = {}, scenery.strata[#scenery.strata]
  for layer = 1, #scenery.strata do
    lines[layer] = {}
  end
  for index = 1, #loop, 2 do
    local point = loop[index]
    local x, y = inward(loop, index, 3)
    local room = walls:ray(point.x + x, point.y + y, x * deepest * 2.4, y * deepest * 2.4) or 1
    for layer, depth in ipairs(scenery.strata) do
      depth = math.min(depth, deepest * room * (0.4 + 0.6 * layer / #scenery.strata))
      table.insert(lines[layer], { x = point.x + x * depth, y = point.y + y * depth })
    end
  end
  for layer, line in ipairs(lines) do
    lines[layer] = outline.rounded(line)
  end
  return lines
end

---@param loop WallPoint[]
---@param first integer
---@param last integer
---@return Shape
local function stretch(loop, first, last)
  local points, count = { open = true }, #loop
  for index = first, last do
    local point = loop[(index - 1) % count + 1]
    points[index - first + 1] = { point.x, point.y }
  end
  return shape(points)
end

---@param walls Walls
---@return Piece[]
function scenery.pieces(walls)
  local pieces = {}
  for _, loop in ipairs(walls.loops) do
    local smooth, lines = outline.rounded(loop), strata_of(loop, walls)
    for first = 1, #loop, scenery.piece_length do
      local last = math.min(first + scenery.piece_length, #loop + 1)
      local middle = (first + last) // 2
      local piece = { x = loop[middle].x, y = loop[middle].y, strata = {} }
      local before, after = loop[first], around(loop, last)
      local span = math.max(math.abs(before.x - piece.x), math.abs(before.y - piece.y))
      piece.reach = math.max(span, math.abs(after.x - piece.x), math.abs(after.y - piece.y), 60) + 30
      piece.wall = stretch(smooth, 2 * first - 1, 2 * last - 1)
      for layer = 1, #loop > 16 and #lines or 1 do
        piece.strata[layer] = stretch(lines[layer], first, last)
      end
      if #loop > 8 and math.random() < scenery.growth_chance then
        local x, y = inward(loop, middle, 1)
        local at, scale = vec(piece.x, piece.y), 0.7 + 0.6 * math.random()
        piece.growth = { at = at, angle = math.atan(-y, -x), scale = scale, form = math.random(3) }
      end
      pieces[#pieces + 1] = piece
    end
  end
  return pieces
end

---All the open ground as one polygon. Each loop is reached and left by the same line, which fills nothing.
---@param walls Walls
---@return Shape
function scenery.floor(walls)
  local points, hub, total = {}, walls.loops[1][1], 0
  for _, loop in ipairs(walls.loops) do
    total = total + #loop
  end
  for _, loop in ipairs(walls.loops) do
    for index = 1, #loop, total // scenery.most_floor_points + 1 do
      points[#points + 1] = { loop[index].x, loop[index].y }
    end
    points[#points + 1] = { loop[1].x, loop[1].y }
    points[#points + 1] = { hub.x, hub.y }
  end
  return shape(points)
end

return scenery
