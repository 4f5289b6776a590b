test("drift moves by the velocity, wraps, and leaves the old position alone", function(t)
  local start = vec(999, 1)
  local flyer = { position = start, velocity = vec(120, -120) }
  space.drift(flyer, space.dt)
  t:near(flyer.position, vec(1, 799))
  t:equal(start, vec(999, 1))
  t:equal(space.wrap(vec(-1e-30, 1600)), vec(0, 0))
end)

test("offset and distance go the short way round", function(t)
  t:equal(space.offset(vec(990, 10), vec(20, 770)), vec(30, -40))
  t:equal(space.distance(vec(990, 10), vec(3020, 770)), 50)
end)

test("circles touch across an edge", function(t)
  local a = t:add("puppet", { position = vec(995, 0), radius = 4 })
  t:ok(space.touching(a, { position = vec(5, 0), radius = 6 }))
  t:ok(not space.touching(a, { position = vec(5, 0), radius = 5.9 }))
end)

test("where space does not wrap, nothing does", function(t)
  t:edit("game.lua", "wrap = true", "wrap = false")
  local flyer = { position = vec(999, 1), velocity = vec(120, -120) }
  space.drift(flyer)
  t:near(flyer.position, vec(1001, -1))
  t:equal({ space.wraps, space.distance(vec(0, 0), vec(990, 0)) }, { false, 990 })
end)
