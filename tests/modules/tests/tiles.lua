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
  t:equal({ map:slide(flyer, vec(-2, 1e9), "#") }, { true, true })
  t:near(flyer.position, vec(15, 35))
  map:slide(flyer, vec(500, 0), "#")
  map:slide(flyer, vec(0, -500), "#")
  t:near(flyer.position, vec(35, 15))
  flyer.position = vec(35, 25)
  t:equal({ map:slide(flyer, vec(500, 0), "#") }, { true, false })
  t:near(flyer.position, vec(45, 25))
end)

test("a slide follows the straight path, and first steps out of a solid", function(t)
  local map = Tiles.new("....\n..#.\n....\n....", 10)
  local past, into =
    { position = vec(12, 15), radius = 1 }, { position = vec(18, 8), hitbox = { width = 2, height = 2 } }
  t:equal({ map:slide(past, vec(20, 20), "#") }, { false, false })
  t:equal({ map:slide(into, vec(14, 14), "#") }, { false, true })
  t:equal(past.position, vec(32, 35))
  local tall = { position = vec(25, 8), hitbox = space.box(6, 8) }
  map:slide(tall, vec(0, 5), "#")
  t:equal(tall.position, vec(25, 6))
end)

test("spaces at the end do not resize a map, unless they fill it out to a rectangle", function(t)
  local function size(text)
    return Tiles.new(text, 1).size
  end
  for _, text in ipairs { "###  \n# #\n###", "### \n# # \n### \n \n", "###\t\n# #\n###\n    ", "###\n#   \n##" } do
    t:equal(size(text), vec(3, 3))
  end
  for _, text in ipairs { "   \n # \n   ", " # \n #    \n   \n ", "#  \n## \n#  \n", "   \n   \n   " } do
    t:equal(size(text), vec(3, 3))
  end
  t:equal(size "", vec(0, 0))
end)

test("a map of a million tiles is read, searched and crossed within one call's budget", function(t)
  t:add("puppet", {
    update = function()
      local map = Tiles.new((("."):rep(999) .. "#\n"):rep(1000), 8)
      t:equal({ #map:find("#"), #map:find(".") }, { 1000, 999000 })
      t:equal(#map:path(vec(0, 0), vec(7990, 7999), { solid = "#" }), 1998)
    end,
  })
  t:step()
  t:fails(function()
    Tiles.new(("#"):rep(3000) .. ("\n#"):rep(3000), 8)
  end, "the map is 3000 x 3001 tiles, and may have 4194304 in all")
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
