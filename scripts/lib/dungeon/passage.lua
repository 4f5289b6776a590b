-- Digs a winding way between two cells.
local passage = { sway = 0.22 } -- How far it may stray from the straight line, as a share of its length.

---The cells of an unbroken walk, widened, inside the layout's rim of rock.
---@param layout Layout
---@param from Cell
---@param to Cell
---@param width integer
---@return Cell[]
local function walk(layout, from, to, width)
  local cells, met = {}, {}
  local right, bottom = layout.width - 2, layout.height - 2
  local x, y, dx, dy = from.x, from.y, to.x - from.x, to.y - from.y
  local steps = math.abs(dx) + math.abs(dy)
  local bow, wiggle = (math.random() * 2 - 1) * passage.sway, (math.random() - 0.5) * passage.sway
  local before, after = (width - 1) // 2, width // 2
  for step = 1, steps do
    local along = step / steps
    local aside = bow * math.sin(along * math.pi) + wiggle * math.sin(along * 2 * math.pi)
    local goal_x = math.min(math.max(math.floor(from.x + dx * along - dy * aside + 0.5), 1), right)
    local goal_y = math.min(math.max(math.floor(from.y + dy * along + dx * aside + 0.5), 1), bottom)
    while x ~= goal_x or y ~= goal_y do
      -- One axis at a time, since cells that touch only at a corner are not neighbours.
      if x ~= goal_x then
        x = x + (goal_x > x and 1 or -1)
      else
        y = y + (goal_y > y and 1 or -1)
      end
      for row = math.max(y - before, 1), math.min(y + after, bottom) do
        for column = math.max(x - before, 1), math.min(x + after, right) do
          local cell = layout.cells[row * layout.width + column + 1]
          if not cell.room and not met[cell] then
            cells[#cells + 1], met[cell] = cell, true
          end
        end
      end
    end
  end
  return cells
end

---Each stretch of rock on the way becomes a room, so a passage is as contiguous as any other.
---@param layout Layout
---@param from Cell
---@param to Cell
---@param width integer
function passage.dig(layout, from, to, width)
  local dug, loose = walk(layout, from, to, width), {}
  for _, cell in ipairs(dug) do
    loose[cell] = true
  end
  for _, origin in ipairs(dug) do
    if loose[origin] then
      local cells = { origin }
      loose[origin] = nil
      for _, cell in ipairs(cells) do
        for _, neighbor in ipairs(layout:neighbors(cell)) do
          if loose[neighbor] then
            cells[#cells + 1], loose[neighbor] = neighbor, nil
          end
        end
      end
      layout:add_room { kind = "passage", origin = origin, cells = cells }
    end
  end
end

return passage
