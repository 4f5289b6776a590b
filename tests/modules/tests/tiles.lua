local Tiles = require "lib.tiles"

local ROOM = "#####\r\n#P.é#\r\n#.#\r\n#...#\r\n\r\n"

test("a map is read whatever its line endings, and a short line ends in spaces", function(t)
  local map = Tiles.new(ROOM, 10)
  t:equal({ map.columns, map.rows, map.size }, { 5, 4, vec(50, 40) })
  t:equal({ map:get(vec(39.9, 10)), map:get(vec(45, 25)), map:get(vec(50, 5)) }, { "é", " " })
  map:set(vec(41, 21), "P")
  t:equal(map:find("Pé"), { vec(15, 15), vec(35, 15), vec(45, 25) })
end)

test("a box slides along walls, through a gap of its own size, and stops at the edge of the map", function(t)
  local map, start = Tiles.new(ROOM, 10), vec(15, 15)
  local flyer = { position = start, hitbox = space.box(10, 10) }
  t:equal({ map:slide(flyer, vec(-3, 4), "#") }, { true, false })
  t:equal({ start, flyer.position }, { vec(15, 15), vec(15, 19) })
  t:equal({ map:slide(flyer, vec(2, 1e9), "#") }, { true, true })
  t:equal(flyer.position, vec(15, 35))
  map:slide(flyer, vec(500, -500), "#")
  t:equal(flyer.position, vec(35, 15))
end)

test("no walk takes a flyer into a wall", function(t)
  local map = Tiles.new(ROOM, 7.3)
  for _, radius in ipairs { 0, 1.9, 3.65 } do
    local flyer, corner = { position = map:find("P")[1], radius = radius }, radius * 0.999
    for _ = 1, 2000 do
      map:slide(flyer, vec.from_angle(math.random() * 7) * math.random() ^ 3 * 30, "#")
      for _, offset in ipairs { vec(1, 1), vec(1, -1), vec(-1, 1), vec(-1, -1) } do
        t:ok((map:get(flyer.position + offset * corner) or "#") ~= "#")
      end
    end
  end
end)

test("the camera stops at the map's edge, and little is drawn that is out of view", function(t)
  local map, picture = Tiles.new((("#"):rep(200) .. "\n"):rep(200), 64), sprite { "##", "##" }
  t:add("puppet", {
    update = function()
      map:follow(vec(0, 1e6), 2)
    end,
    paint = function(screen)
      map:draw(screen, { ["#"] = picture })
    end,
  })
  t:step()
  local drawn = t:drawn()
  t:equal({ #drawn, drawn[#drawn - 9].at }, { 10 * 7, vec(64, 768 - 64) })
end)

test("a wrong argument is named", function(t)
  t:fails(function()
    Tiles.new(ROOM, 0)
  end, "the tile must be a size above 0")
  t:fails(function()
    Tiles.new(ROOM, 8):slide({ position = vec(1, 1) }, vec(1, 1))
  end, "the solid tiles must be their characters")
end)
