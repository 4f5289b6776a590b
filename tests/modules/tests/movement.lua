local Tiles = require "lib.tiles"

local RULES = { solid = "#", one_way = "-", slope_up = "/", slope_down = "\\" }

local function map_of(...)
  return Tiles.new(table.concat({ ... }, "\n"), 16)
end

local function box(x, y, width, height)
  return { position = vec(x, y), hitbox = space.box(width or 10, height or 12) }
end

local function among(...)
  return { solid = "#", platforms = { ... } }
end

test("a move says which sides it met, and a box can leave the map unless it has edges", function(t)
  local map, hero = map_of("####", "#...", "#...", "###."), box(30, 30)
  t:equal(map:move(hero, vec(1, 1), RULES), { floor = false, ceiling = false, crushed = false })
  t:equal(map:move(hero, vec(-99, -99), RULES), { floor = false, ceiling = true, wall = -1, crushed = false })
  t:equal(map:move(hero, vec(0, 1e300), RULES).floor, true)
  t:equal({ hero.position, map:move(hero, vec(1, 0), RULES).floor }, { vec(21, 42), true })
  t:equal({ map:move(hero, vec(1e6, 0), { edges = true }).wall, hero.position.x }, { 1, 59 })
  map:move(hero, vec(0, 1e9), RULES)
  t:equal(hero.position, vec(59, 1e9 + 42))
end)

test("a box runs along a floor and up a wall of many tiles at its exact speed", function(t)
  local map, hero = map_of(("#...................\n"):rep(19) .. ("#"):rep(20)), box(300, 298)
  for cycle = 1, 124 do
    t:equal({ map:move(hero, vec(-2.25, 7), RULES).wall, hero.position }, { nil, vec(300 - 2.25 * cycle, 298) })
  end
  for cycle = 1, 250 do
    t:equal({ map:move(hero, vec(-9, -1), RULES).ceiling, hero.position }, { false, vec(21, 298 - cycle) })
  end
end)

test("a one-way floor is jumped through, stood on, and dropped through", function(t)
  local map, hero = map_of("...", ".-.", "...", "###"), box(24, 42)
  t:equal(map:move(hero, vec(0, -25), RULES).ceiling, false)
  t:equal({ map:move(hero, vec(0, 1), RULES).floor, hero.position.y }, { false, 18 })
  map:move(hero, vec(0, -9), RULES)
  t:equal({ map:move(hero, vec(0, 500), RULES).floor, hero.position.y }, { true, 10 })
  map:move(hero, vec(0, 1), { solid = "#" })
  map:move(hero, vec(0, 500), RULES)
  t:equal(hero.position.y, 42)
end)

test("a box crosses a hill both ways on the floor and at full speed, rests on it, and can jump off", function(t)
  local map = map_of("..........", "..../\\....", ".../##\\...", "##########")
  for _, speed in ipairs { 0.5, 2, 16, 64 } do
    local hero = box(16, 42)
    for _, way in ipairs { 1, -1 } do
      for _ = 1, 128 // speed do
        local x = hero.position.x
        t:equal(map:move(hero, vec(way * speed, 0.2), RULES), { floor = true, ceiling = false, crushed = false })
        t:equal(hero.position.x, x + way * speed)
      end
      t:near(hero.position.y, 42)
    end
  end
  local hero = box(56, 0)
  for _ = 1, 30 do
    map:move(hero, vec(0, 9), RULES)
  end
  t:near(hero.position, vec(56, 29))
  t:equal(map:move(hero, vec(-2, -1), RULES).floor, false)
end)

test("seen from above, a box slides along a slanted wall and is not held to it", function(t)
  local map, rules = map_of("../", "./#", "/##"), { solid = "#", slope_up = "/", top_down = true }
  local hero = box(20, 20, 8, 8)
  map:move(hero, vec(0, 8), rules)
  t:near(hero.position, vec(16, 24))
  map:move(hero, vec(-4, 0), rules)
  t:near(hero.position, vec(12, 24))
end)

test("a box is pushed out by the shortest way, but not through a wall for want of room", function(t)
  local map = map_of(".......", "#######", "#.....#", "#######", "#######", "#######")
  local cornered, buried, tall = box(18, 45), box(50, 60), box(50, 40, 10, 20)
  t:equal({ map:move(cornered, vec(0, 0), RULES).crushed, cornered.position }, { false, vec(21, 42) })
  t:equal({ map:move(buried, vec(1, 0), RULES).crushed, buried.position }, { false, vec(51, 42) })
  t:equal({ map:move(tall, vec(0, 5), RULES).crushed, tall.position }, { true, vec(50, 40) })
end)

test("a platform carries its rider in every direction, however fast, and lets go at a jump", function(t)
  for _, one_way in ipairs { false, true } do
    local map, lift, hero = map_of ".", box(0, 100, 32, 8), box(4, 90)
    lift.one_way = one_way
    for _, travel in ipairs { vec(0, 0), vec(2, 0), vec(0, -3), vec(0, 50), vec(-70, -90), vec(0.1, 0.7) } do
      lift.position = lift.position + travel
      local met = map:move(hero, vec(0, 0.3), among(hero, lift))
      t:ok(met.riding == lift and met.floor and not met.crushed)
      t:near(hero.position, lift.position + vec(4, -10))
    end
    t:equal(map:move(hero, vec(0, -4), among(lift)).riding, nil)
  end
end)

test("a platform pushes a box, and crushes it against a wall without putting it inside", function(t)
  local map, ram, hero = map_of("....#", "#####"), box(0, 8, 16, 16), box(30, 10)
  local function advance(by)
    ram.position = ram.position + vec(by, 0)
    return { map:move(hero, vec(0, 1), among(ram)).crushed, hero.position }
  end
  t:equal(advance(0), { false, vec(30, 10) })
  t:equal(advance(45), { false, vec(58, 10) })
  t:equal(advance(1), { false, vec(59, 10) })
  t:equal(advance(300), { true, vec(59, 10) })
end)

test("a lift crushes its rider on a ceiling unless it is one-way, and a cabin's own roof does not", function(t)
  local function ride(map, lift, ...)
    local hero, crushed, platforms = box(8, 50), false, { lift, ... }
    for _ = 1, 20 do
      crushed = map:move(hero, vec(0, 1), { solid = "#", platforms = platforms }).crushed or crushed
      for _, platform in ipairs(platforms) do
        platform.position = platform.position - vec(0, 2)
      end
    end
    return crushed
  end
  local grating = setmetatable(box(8, 60, 32, 8), { __index = { one_way = true } })
  t:equal({ ride(map_of "#", box(8, 60, 32, 8)), ride(map_of "#", grating) }, { true, false })
  t:equal(ride(map_of ".", box(8, 60, 32, 8), box(8, 40, 32, 8)), false)
end)

test("a ray gives the first surface, is stopped where two tiles join, and may run along a floor", function(t)
  local map, door = map_of("......", ".-../#", "######"), box(56, 8, 8, 8)
  local function ray(from, to, rules)
    return { map:ray(from, to, rules or RULES) }
  end
  t:equal(ray(vec(48, 0), vec(48, 1e9)), { vec(48, 32), vec(0, -1) })
  t:equal({ ray(vec(0, 32), vec(60, 32)), ray(vec(24, 31), vec(24, 0)), ray(vec(5, 5), vec(5, 5)) }, { {}, {}, {} })
  t:equal(ray(vec(24, 0), vec(24, 31)), { vec(24, 16), vec(0, -1) })
  t:equal(ray(vec(8, 40), vec(8, 0)), { vec(8, 40), vec(0, 0) })
  t:near(ray(vec(-1e6, 24), vec(99, 24))[1], vec(72, 24))
  t:near(ray(vec(0, 24), vec(99, 24))[2], vec(-1, -1):normalized())
  t:equal(ray(vec(0, 8), vec(64, 8), among(door)), { vec(52, 8), vec(-1, 0), door })
  t:ok(map_of(".#", "#."):ray(vec(8, 8), vec(24, 24), RULES), "two corners that touch leave no gap")
end)

test("a path is a shortest one, cuts no corner, and is nil where there is none", function(t)
  local map, from, to = map_of(".#...", ".#.#.", "...#.", "....."), vec(1, 1), vec(70, 3)
  local way = map:path(from, to, RULES)
  t:equal({ #way, way[1], way[#way] }, { 9, vec(8, 8), vec(72, 8) })
  t:equal(#map:path(from, to, among(box(40, 24))), 11)
  t:equal(#map:path(from, to, { solid = "#", diagonal = true }), 9)
  t:equal(#map:path(from, vec(50, 50), { diagonal = true }), 4)
  t:equal(map:path(from, from, RULES), { vec(8, 8) })
  t:equal({ map:path(from, vec(24, 8), RULES), map:path(from, vec(-1, 0), RULES) }, {})
  map:set(vec(8, 24), "#")
  t:equal(map:path(from, to, RULES), nil)
end)

test("a wrong argument is named", function(t)
  local map, step = map_of "#", vec(1, 1)
  for message, arguments in pairs {
    ['unknown rule "oneway"; did you mean "one_way"?'] = { box(0, 0), step, { oneway = "-" } },
    ["the rules should be a table such as"] = { box(0, 0), step, "#" },
    ["the solid tiles must be their characters"] = { box(0, 0), step, { solid = { "#" } } },
    ["the flyer has no position"] = { {}, step, RULES },
    ["the step should be finite"] = { box(0, 0), step / 0, RULES },
    ["platform 2 has no position"] = { box(0, 0), step, among(box(0, 0), {}) },
    ["platforms should be a list of flyers"] = { box(0, 0), step, { platforms = box(0, 0) } },
    ["the flyer's box may be 256 tiles wide and high"] = { box(0, 0, 5000), step, RULES },
  } do
    t:fails(function()
      map:move(table.unpack(arguments))
    end, message)
  end
end)
