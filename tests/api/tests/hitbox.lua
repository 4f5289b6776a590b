local function box(x, y, width, height)
  return { position = vec(x, y), hitbox = space.box(width, height), radius = 500 }
end

test("boxes touch by their sides, whatever their radius, and across the edges", function(t)
  t:ok(space.touching(box(100, 100, 40, 10), box(130, 110, 20, 10)))
  t:ok(not space.touching(box(100, 100, 40, 10), box(100, 111, 20, 10)))
  t:ok(space.touching(box(5, 100, 20, 10), box(990, 100, 20, 10)))
end)

test("a circle touches a box at its side but not beside its corner", function(t)
  local wall = box(100, 100, 20, 20)
  t:ok(space.touching(wall, { position = vec(120, 100), radius = 10 }))
  t:ok(not space.touching({ position = vec(118, 118), radius = 10 }, wall))
end)

test("a box can be resized, and any other hitbox means nothing", function(t)
  local wall, dot = box(100, 100, 20, 20), { position = vec(130, 100) }
  wall.hitbox.width = 60
  t:ok(space.touching(wall, dot))
  t:ok(not space.touching({ position = vec(100, 100), hitbox = { width = 90, height = 90 } }, dot))
  wall.hitbox.width = "wide"
  t:fails(function()
    space.touching(wall, dot)
  end, "hitbox should have")
  t:fails(function()
    space.box(-1, 5)
  end, "not negative")
end)
