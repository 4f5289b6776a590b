-- Small caves drawn as text, and the flyers to put in them.
local Layout = require("lib.dungeon").Layout

local stage = {}

stage.hall = {
  "####################",
  "#..................#",
  "#..................#",
  "#..................#",
  "#..................#",
  "#..................#",
  "#..................#",
  "#..................#",
  "####################",
}

-- Two halves, joined only along the bottom.
stage.divided = {
  "#############",
  "#.....#.....#",
  "#.....#.....#",
  "#.....#.....#",
  "#.....#.....#",
  "#...........#",
  "#############",
}

stage.sealed = {
  "###########",
  "#....#....#",
  "#....#....#",
  "#....#....#",
  "###########",
}

function stage.layout(rows)
  local layout, cells = Layout.new(#rows[1], #rows), {}
  for _, cell in ipairs(layout.cells) do
    if rows[cell.y + 1]:sub(cell.x + 1, cell.x + 1) ~= "#" then
      cells[#cells + 1] = cell
    end
  end
  layout:add_room { cells = cells }
  return layout
end

---Adds the cave, and returns a function that puts a flyer in the middle of a cell.
function stage.set(t, rows)
  local cave = t:add("cave", { layout = stage.layout(rows) })
  return function(kind, x, y, fields)
    fields = fields or {}
    fields.position = cave:center_of(cave.layout:at(x, y))
    return t:add(kind, fields)
  end,
    cave
end

---Whether a place is on the open side of the drawn walls, by counting crossings: none of the game's own geometry.
function stage.in_the_open(cave, at)
  local inside, x, y = false, at.x, at.y
  for _, loop in ipairs(cave.walls.loops) do
    local a = loop[#loop]
    for index = 1, #loop do
      local b = loop[index]
      if (a.y > y) ~= (b.y > y) and x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) then
        inside = not inside
      end
      a = b
    end
  end
  return inside
end

---Gives the ship every crystal, and takes it through the exit.
function stage.leave(t)
  local ship, expedition = t:one("ship"), t:one("expedition")
  for _, crystal in ipairs(t:all("crystal")) do
    crystal:give_to(ship)
  end
  ship.position = t:one("exit").position
  t:step_until(function()
    return expedition.over
  end, 120)
end

function stage.heard(t, name)
  for _, sound in ipairs(t:sounds()) do
    if sound == name then
      return true
    end
  end
  return false
end

return stage
