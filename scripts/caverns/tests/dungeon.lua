local Dungeon = require "lib.dungeon"
local stage = require "tests.support.stage"

local Layout, RoomMaker, Flooder, generate = Dungeon.Layout, Dungeon.RoomMaker, Dungeon.Flooder, Dungeon.generate
local KINDS = { "cave", "diamond", "round" }

local function count(flooder)
  local cells = 0
  for _ in flooder:flood() do
    cells = cells + 1
  end
  return cells
end

local function is_connected(layout)
  local open = 0
  for _, room in ipairs(layout.rooms) do
    open = open + #room.cells
  end
  return count(Flooder.new(layout, layout.rooms[1].origin):in_any_room()) == open
end

local function picture(layout)
  local marks = {}
  for index, cell in ipairs(layout.cells) do
    marks[index] = cell.room and "." or "#"
  end
  return table.concat(marks)
end

test("a layout counts from 0 and has nothing outside", function(t)
  local layout = Layout.new(4, 3)
  t:equal({ layout:at(0, 0).x, layout:at(3, 2).x, layout:at(3, 2).y }, { 0, 3, 2 })
  t:ok(layout:at(1.9, 0.2) == layout:at(1, 0))
  for _, at in ipairs { { -1, 0 }, { 4, 0 }, { 0, -1 }, { 0, 3 }, { 0 / 0, 0 } } do
    t:equal(layout:at(at[1], at[2]), nil)
  end
end)

test("a cell has up to four neighbours, with no holes at an edge", function(t)
  local layout, counts = Layout.new(3, 3), {}
  for index, cell in ipairs(layout.cells) do
    counts[index] = 0
    for _, neighbor in ipairs(layout:neighbors(cell)) do
      counts[index] = counts[index] + 1
      t:equal(math.abs(neighbor.x - cell.x) + math.abs(neighbor.y - cell.y), 1)
    end
  end
  t:equal(counts, { 2, 3, 2, 3, 4, 3, 2, 3, 2 })
  local single = Layout.new(1, 1)
  t:equal(#single:neighbors(single:at(0, 0)), 0)
end)

test("a room takes its cells out of those available, and is added only once", function(t)
  local layout = Layout.new(3, 3)
  local room = layout:add_room { cells = { layout:at(1, 0), layout:at(0, 1) } }
  layout:add_room(room)
  t:ok(layout:at(1, 0).room == room)
  t:equal({ #layout.rooms, #layout:available_neighbors(layout:at(1, 1)) }, { 1, 2 })
end)

test("a room that overlaps another is refused whole", function(t)
  local layout = Layout.new(3, 3)
  layout:add_room { cells = { layout:at(1, 1) } }
  t:fails(function()
    layout:add_room { cells = { layout:at(0, 0), layout:at(1, 1) } }
  end, "in no other room, got (1, 1)")
  t:equal({ #layout.rooms, layout:at(0, 0).room }, { 1 })
end)

test("every kind of room has exactly its cells, in one piece, round its origin and beside the others", function(t)
  for seed = 1, 10 do
    t:seed(seed)
    local layout = Layout.new(30, 30)
    local maker = RoomMaker.new(layout)
    for index, kind in ipairs(KINDS) do
      local origin = Flooder.new(layout, layout:at(15, 15)):nearest(function(cell)
        return not cell.room and count(Flooder.new(layout, cell):available():within(8)) > 60
      end)
      local room = maker[kind](maker, { cells = 50 + index, origin = origin })
      t:equal(#room.cells, 50 + index)
      t:ok(origin.room == room)
    end
    for index, room in ipairs(layout.rooms) do
      t:equal(count(Flooder.new(layout, room.origin):in_room(room)), 50 + index)
    end
  end
end)

test("a room that is boxed in takes what there is", function(t)
  for _, kind in ipairs(KINDS) do
    local layout = stage.layout { "##.###", "##.###", "##.###" }
    local maker = RoomMaker.new(layout)
    t:equal(#maker[kind](maker, { cells = 1e9, origin = layout:at(0, 0) }).cells, 6)
  end
end)

test("a diamond and a round room have their shapes", function(t)
  local diamond, round = Layout.new(5, 5), Layout.new(5, 5)
  RoomMaker.new(diamond):diamond { cells = 13, origin = diamond:at(2, 2) }
  RoomMaker.new(round):round { cells = 21, origin = round:at(2, 2) }
  t:equal(picture(diamond), "##.##" .. "#...#" .. "....." .. "#...#" .. "##.##")
  t:equal(picture(round), "#...#" .. "....." .. "....." .. "....." .. "#...#")
end)

test("a flood visits each cell once, nearest first, and its filters add up", function(t)
  local layout, last = Layout.new(7, 7), 0
  for cell, distance in Flooder.new(layout, layout:at(3, 3)):flood() do
    t:equal(distance, math.abs(cell.x - 3) + math.abs(cell.y - 3))
    t:ok(distance >= last)
    last = distance
  end
  t:equal(count(Flooder.new(layout, layout:at(3, 3))), 49)
  t:equal(count(Flooder.new(layout, layout:at(3, 3)):within(2)), 13)
  local function on_the_row(cell)
    return cell.y == 3
  end
  t:equal(count(Flooder.new(layout, layout:at(3, 3)):within(2):where(on_the_row):available()), 5)
end)

test("a shortest path goes round a wall, and there is none through one", function(t)
  local layout = stage.layout(stage.divided)
  local path = Flooder.new(layout, layout:at(5, 1)):in_any_room():path_to(layout:at(7, 1))
  t:equal(#path, 11)
  t:ok(path[1] == layout:at(5, 1) and path[6] == layout:at(6, 5) and path[11] == layout:at(7, 1))
  t:equal(#Flooder.new(layout, path[1]):path_to(path[1]), 1)
  local sealed = stage.layout(stage.sealed)
  t:equal(Flooder.new(sealed, sealed:at(1, 1)):in_any_room():path_to(sealed:at(8, 1)), nil)
end)

test("the usual dungeon is 64 by 56, with ten rooms and passages that are rooms too", function(t)
  local layout, rooms = generate(), 0
  for _, room in ipairs(layout.rooms) do
    rooms = rooms + (room.kind == "passage" and 0 or 1)
    t:equal(count(Flooder.new(layout, room.origin):in_room(room)), #room.cells)
  end
  t:equal({ layout.width, layout.height, rooms }, { 64, 56, 10 })
  t:ok(#layout.rooms >= 19)
end)

test("dungeons of every shape and crowding are connected", function(t)
  for seed = 1, 200 do
    t:seed(seed)
    local width, height = math.random(3, 24), math.random(3, 24)
    local most = ((width - 1) // 2) * ((height - 1) // 2)
    local plan = { width = width, height = height, fill = math.random(), loops = 0, pillars = 6 }
    plan.rooms, plan.passage_width = seed % 4 == 0 and most or math.random(math.min(most, 6)), math.random(3)
    t:ok(is_connected(generate(plan)), "seed " .. seed)
  end
end)

test("a seed always gives the same dungeon, in one call or spread over many", function(t)
  t:seed(7)
  local first, pauses = picture(generate()), -1
  local spread
  t:ok(picture(generate()) ~= first)
  t:seed(7)
  local work = coroutine.wrap(generate)
  repeat
    spread, pauses = work { pause = coroutine.yield }, pauses + 1
  until spread
  t:equal(picture(spread), first)
  t:ok(pauses >= 19)
end)

test("ten times the area is connected, fits in one call's budget and costs about ten times as much", function(t)
  local large
  local usual = t:cost(generate)
  local tenfold = t:cost(function()
    large = generate { width = 203, height = 177, rooms = 100 }
  end)
  t:ok(is_connected(large))
  t:ok(tenfold < 5e6 and tenfold < 13 * usual, ("%d against %d"):format(tenfold, usual))
end)

test("bad arguments to the dungeon library are named", function(t)
  local layout, other = stage.layout { ".##", "###" }, Layout.new(9, 9)
  local maker, free = RoomMaker.new(layout), layout:at(1, 1)
  for _, case in ipairs {
    { "width must be a whole number, 1 or more, got 0", Layout.new, 0, 5 },
    { "height must be a whole number", Layout.new, 5, 2.5 },
    { "width x height must be at most 250000", Layout.new, 1 << 40, 1 << 40 },
    { 'x must be a number, got "1"', layout.at, layout, "1", 1 },
    { "cell must be a cell of this layout, got nil", layout.neighbors, layout },
    { "room must be a table with a list of cells", layout.add_room, layout, {} },
    { "layout must be a Layout, got nil", RoomMaker.new },
    { "origin must be a cell inside this layout, got nil", maker.cave, maker, { cells = 2, origin = layout:at(9, 9) } },
    { "inside this layout, got (8, 8)", maker.round, maker, { cells = 2, origin = other:at(8, 8) } },
    { "no room has taken, got (0, 0)", maker.diamond, maker, { cells = 2, origin = layout:at(0, 0) } },
    { "cells must be a whole number, 1 or more, got -3", maker.cave, maker, { cells = -3, origin = free } },
    { 'no field "size"', maker.cave, maker, { size = 3, origin = free } },
    { "start must be a cell inside this layout", Flooder.new, layout, other:at(0, 0) },
    { "goal must be a cell inside this layout", Flooder.path_to, Flooder.new(layout, free) },
    { "steps must be a number, 0 or more, got -1", Flooder.within, Flooder.new(layout, free), -1 },
    { "rooms must be at most 16 to fit in 10 x 10, got 17", generate, { width = 10, height = 10, rooms = 17 } },
    { "rooms must be a whole number, 1 or more, got 0", generate, { rooms = 0 } },
    { "width must be a whole number, 3 or more", generate, { width = math.huge } },
    { "fill must be from 0 to 1, got 2", generate, { fill = 2 } },
    { 'got "square"', generate, { kinds = { "square" } } },
  } do
    t:fails(function()
      case[2](table.unpack(case, 3))
    end, case[1])
  end
end)
