local Map = require "lib.map"

test("a level has its fields and neighbours, and the first is the default", function(t)
  local top = Map.load("world.ldtk")
  t:equal(Map.levels("world.ldtk"), { "Top", "Bottom" })
  t:equal({ top.name, top.size, top.tile, top.properties }, { "Top", vec(32, 32), 8, { music = "drip" } })
  t:equal(top.neighbours, { { name = "Bottom", side = "south", offset = vec(8, 32), size = vec(16, 8) } })
  t:equal(Map.load("world.ldtk", "Bottom").neighbours[1].offset, vec(-8, -32))
end)

test("an entity has its fields, and a reference leads to another level", function(t)
  local map = Map.load("world.ldtk")
  local coin = map:objects("Things")[1]
  t:equal({ coin.kind, coin.class, coin.position, coin.odds }, { "gold_coin", "GoldCoin", vec(12, 12), { 1, 3 } })
  t:equal({ coin.route, coin.points }, { { vec(28, 12) }, { vec(12, 12), vec(28, 12) } })
  local twin, level = map:object(coin.twin)
  t:equal({ twin.position, level, coin.owner == nil }, { vec(4, 4), "Bottom", true })
end)

test("IntGrid values are found by name, group or number", function(t)
  local map = Map.load("world.ldtk")
  t:equal({ map:get(vec(28, 12)) }, { 2, "plank" })
  for _, solid in ipairs { "rock", "hard", 1 } do
    t:equal(map:ray(vec(28, 0), vec(28, 40), { solid = { solid } }), vec(28, 24))
  end
  t:equal(map:ray(vec(28, 0), vec(28, 40), { solid = { "Ground" } }), vec(28, 8))
  map:set(vec(20, 28), "rock")
  t:equal(map:ray(vec(20, 0), vec(20, 40), { solid = { "rock" } }), vec(20, 24))
end)
