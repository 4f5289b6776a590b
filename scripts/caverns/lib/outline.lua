-- Turns a layout's square cells into closed, rounded loops of wall.
local outline = {
  ragged = 0.2, -- How far a wall may recede into the rock, in cells. It never advances, so no way gets narrower.
  billow = 0.36, -- How much further a straight wall in thick rock may recede, in slow waves.
  pillar_bulge = 0.1,
}

---@class WallPoint
---@field x number
---@field y number
---@field cell Cell? The open cell that it faces.

-- East, south, west, north: each is a right turn from the last.
local DX, DY = { 1, 0, -1, 0 }, { 0, 1, 0, -1 }

---@param layout Layout
---@param cell Cell
---@param side integer
---@return Cell?
local function open_beside(layout, cell, side)
  local beside = layout:at(cell.x + DX[side], cell.y + DY[side])
  return beside and beside.room and beside or nil
end

---Whether the rock on this side is open to no other cell, so that it can be dug into without breaking through.
---@param layout Layout
---@param cell Cell
---@param side integer
---@return boolean
local function is_thick(layout, cell, side)
  local rock = layout:at(cell.x + DX[side], cell.y + DY[side])
  return rock ~= nil
    and not open_beside(layout, rock, side)
    and not open_beside(layout, rock, side % 4 + 1)
    and not open_beside(layout, rock, (side + 2) % 4 + 1)
end

---Walks with the rock on its left hand until it is back where it began.
---@param layout Layout
---@param cell Cell
---@param side integer
---@param walked table<integer, boolean>
---@param size number
---@return WallPoint[]
local function follow(layout, cell, side, walked, size)
  local loop = {}
  while not walked[cell.index * 4 + side] do
    walked[cell.index * 4 + side] = true
    loop[#loop + 1] = { cell = cell, side = side }
    local forward = side % 4 + 1
    local ahead = open_beside(layout, cell, forward)
    local round_the_corner = ahead and open_beside(layout, ahead, side)
    if round_the_corner then
      cell, side = round_the_corner, (side + 2) % 4 + 1
    elseif ahead then
      cell = ahead
    else
      side = forward
    end
  end
  local wave = 0
  for _, point in ipairs(loop) do
    wave = wave + 0.7 + 1.3 * math.random()
    local out = 0.5 + (#loop == 4 and -outline.pillar_bulge or outline.ragged) * math.random()
    if is_thick(layout, point.cell, point.side) then
      out = out + outline.billow * (0.5 + 0.5 * math.sin(wave))
    end
    local along = (math.random() - 0.5) * outline.ragged
    local dx, dy = DX[point.side], DY[point.side]
    point.x = (point.cell.x + 0.5 + dx * out - dy * along) * size
    point.y = (point.cell.y + 0.5 + dy * out + dx * along) * size
  end
  return loop
end

---Cuts every corner (Chaikin's method), which doubles the points.
---@param loop WallPoint[]
---@return WallPoint[]
function outline.rounded(loop)
  local finer = {}
  for index, point in ipairs(loop) do
    local after = loop[index + 1] or loop[1]
    local dx, dy = (after.x - point.x) / 4, (after.y - point.y) / 4
    finer[2 * index - 1] = { x = point.x + dx, y = point.y + dy, cell = point.cell }
    finer[2 * index] = { x = after.x - dx, y = after.y - dy, cell = after.cell }
  end
  return finer
end

---@param layout Layout
---@param size number The side of a cell.
---@return WallPoint[][] loops Each runs with the rock on its left.
function outline.trace(layout, size)
  local loops, walked = {}, {}
  for _, room in ipairs(layout.rooms) do
    for _, cell in ipairs(room.cells) do
      -- Every loop has an eastern side somewhere, so only those need trying.
      if not walked[cell.index * 4 + 1] and not open_beside(layout, cell, 1) then
        loops[#loops + 1] = outline.rounded(follow(layout, cell, 1, walked, size))
      end
    end
  end
  return loops
end

return outline
