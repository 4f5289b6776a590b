test("the firefly wanders, and leaves a trail", function(t)
  local firefly = t:add("firefly")
  local start = firefly.position

  t:seconds(1)

  t:ok(space.distance(firefly.position, start) > 100)
  t:ok(firefly.trail:count() > 0)
end)
