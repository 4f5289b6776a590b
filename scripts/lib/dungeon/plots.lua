-- Shares a layout out among its rooms, and chooses which of them to join.
local plots = {}

---@class Plot The cells that one room may take, with rock all round them.
---@field left integer
---@field right integer
---@field top integer
---@field bottom integer

---How many plots fit: each needs a cell and a wall.
---@param width integer
---@param height integer
---@return integer
function plots.most(width, height)
  return ((width - 1) // 2) * ((height - 1) // 2)
end

---Exactly `count` plots, in rows, as near square as may be.
---@param width integer
---@param height integer
---@param count integer
---@return Plot[] plots, [integer, integer][] pairs The plots that lie side by side, which together join them all.
function plots.divide(width, height, count)
  local rows = math.floor(math.sqrt(count * height / width) + 0.5)
  rows = math.min(math.max(rows, math.ceil(count / ((width - 1) // 2))), (height - 1) // 2, count)
  local all, beside, above = {}, {}, 0
  for row = 1, rows do
    local before, columns = #all, count * row // rows - #all
    for column = 1, columns do
      all[before + column] = {
        left = (width - 1) * (column - 1) // columns + 1,
        right = (width - 1) * column // columns - 1,
        top = (height - 1) * (row - 1) // rows + 1,
        bottom = (height - 1) * row // rows - 1,
      }
      if column > 1 then
        beside[#beside + 1] = { #all - 1, #all }
      end
      if row > 1 then
        beside[#beside + 1] = { before - above + math.ceil((column - 0.5) / columns * above), #all }
      end
    end
    above = columns
  end
  return all, beside
end

---@param leaders table<integer, integer>
---@param plot integer
---@return integer
local function leader_of(leaders, plot)
  while leaders[plot] do
    leaders[plot] = leaders[leaders[plot]] or leaders[plot]
    plot = leaders[plot]
  end
  return plot
end

---A random spanning tree of the pairs (Kruskal's), and a share of the rest.
---@param beside [integer, integer][]
---@param loops number
---@return [integer, integer][]
function plots.links(beside, loops)
  local leaders, links = {}, {}
  for last = #beside, 1, -1 do
    local pick = math.random(last)
    beside[pick], beside[last] = beside[last], beside[pick]
    local one, other = leader_of(leaders, beside[last][1]), leader_of(leaders, beside[last][2])
    if one ~= other then
      leaders[one] = other
    end
    if one ~= other or math.random() < loops then
      links[#links + 1] = beside[last]
    end
  end
  return links
end

return plots
