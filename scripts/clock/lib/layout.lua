-- Where things are on the set-up screen and under the clocks, for drawing, the mouse and the arrow keys alike.
local choices = require "lib.choices"
local look = require "lib.look"

---@class ClockBox
---@field corner Vec The top left.
---@field size Vec

local layout = { gap = 8, arrow_width = 64 }

---Whether the mouse is over a box.
---@param box ClockBox
---@return boolean
function layout.pointed(box)
  local pointer = input.pointer()
  local at = pointer and pointer - box.corner
  return at ~= nil and at.x >= 0 and at.y >= 0 and at.x < box.size.x and at.y < box.size.y
end

---The presets in their two rows: those of chess, and then those of other games with Custom.
---@return integer[][]
function layout.grid()
  local grid = { {}, {} }
  for preset = 1, #choices.presets + 1 do
    table.insert(grid[choices.presets[preset] and choices.presets[preset].pace and 1 or 2], preset)
  end
  return grid
end

---@param preset integer
---@return integer row
---@return integer column
---@return integer[] neighbors The presets of that row.
function layout.place(preset)
  for row, presets in ipairs(layout.grid()) do
    for column, each in ipairs(presets) do
      if each == preset then
        return row, column, presets
      end
    end
  end
  error("there is no preset " .. tostring(preset), 2)
end

---The card straight above or below another.
---@param preset integer
---@param step integer -1 is up.
---@return integer? preset Nil at the edge of the grid.
function layout.card_beyond(preset, step)
  local row, column, presets = layout.place(preset)
  local other = layout.grid()[row + step]
  return other and other[math.ceil((column - 0.5) / #presets * #other)]
end

---@param setup Setup
---@param preset integer
---@return ClockBox
function layout.card(setup, preset)
  local row, column, presets = layout.place(preset)
  local gap = layout.gap
  local cell = vec((space.width - 2 * setup.margin + gap) / #presets, setup.card_height + gap)
  return { corner = vec(setup.margin, setup.card_top) + vec(column - 1, row - 1) * cell, size = cell - vec(gap, gap) }
end

---@param setup Setup
---@param row integer From 2, since the first is the grid.
---@return ClockBox
function layout.row(setup, row)
  local size = vec((space.width - layout.gap) / 2 - setup.margin, setup.row_height - 4)
  return { corner = vec(setup.margin, setup.row_top + (row - 2) * setup.row_height), size = size }
end

---The arrow that lowers (-1) or raises (1) a row's value.
---@param row ClockBox
---@param step integer
---@return ClockBox
function layout.arrow(row, step)
  local middle = row.corner.x + row.size.x - 170 + step * 138
  return { corner = vec(middle - layout.arrow_width / 2, row.corner.y), size = vec(layout.arrow_width, row.size.y) }
end

---The right half, from one row's top to another's foot.
---@param setup Setup
---@param first integer
---@param last integer
---@return ClockBox
function layout.beside(setup, first, last)
  local row = layout.row(setup, first)
  return {
    corner = vec((space.width + layout.gap) / 2, row.corner.y),
    size = row.size + vec(0, (last - first) * setup.row_height),
  }
end

---@param setup Setup
---@param player integer
---@return ClockBox
function layout.name(setup, player)
  local players, gap = setup.chosen.players, 4
  local area, columns = layout.beside(setup, 7, 10), players > 8 and 3 or math.min(2, players)
  local cell = (area.size + vec(gap, gap)) / vec(columns, math.ceil(players / columns))
  local place = vec((player - 1) % columns, (player - 1) // columns)
  return { corner = area.corner + place * cell, size = cell - vec(gap, gap) }
end

---It lies where a new match has no clock and no button, so that the second half of a double click does nothing.
---@param setup Setup
---@return ClockBox
function layout.start(setup)
  return { corner = vec(space.width - setup.margin - 180, space.height - 76), size = vec(180, 36) }
end

---One of the buttons under the clocks.
---@param name "pause"|"rematch"|"leave"
---@return ClockBox
function layout.button(name)
  local from_right = name == "pause" and 1 or name == "rematch" and 2 or 3
  return {
    corner = vec(space.width - look.margin - from_right * 126 + 6, space.height - look.footer + 11),
    size = vec(120, 28),
  }
end

return layout
