test("operators make new vectors", function(t)
  local a, b = vec(6, 8), vec(1, 2)
  t:equal(
    { a + b, a - b, a * 2, 2 * a, a / 2, -a },
    { vec(7, 10), vec(5, 6), vec(12, 16), vec(12, 16), vec(3, 4), vec(-6, -8) }
  )
  t:equal({ a * b, a / b }, { vec(6, 16), vec(6, 4) })
  t:equal({ a.x, a.y }, { 6, 8 })
  t:ok(a == vec(6, 8) and a ~= b and a ~= {} and not rawequal(a * 1, a))
end)

test("length, direction and turning", function(t)
  t:equal(vec(3, 4):length(), 5)
  t:equal(vec(3, 4):dot(vec(2, 1)), 10)
  t:near(vec(3, 4):normalized(), vec(0.6, 0.8))
  t:near(vec(3e200, 4e200):normalized(), vec(0.6, 0.8))
  t:equal(vec(0, 0):normalized(), vec(0, 0))
  t:near(vec(3, 4):limited(1), vec(0.6, 0.8))
  t:equal(vec(3, 4):limited(9), vec(3, 4))
  t:near(vec(1, 0):rotated(math.pi / 2), vec(0, 1))
  t:near(vec.from_angle(2):angle(), 2)
end)

test("math.random keeps to its bounds and reaches them", function(t)
  local seen = {}
  for _ = 1, 200 do
    local fraction = math.random()
    t:ok(fraction >= 0 and fraction < 1)
    seen[math.random(-1, 1)], seen[10 + math.random(2)] = true, true
  end
  t:equal(seen, { [-1] = true, [0] = true, [1] = true, [11] = true, [12] = true })
  t:fails(function()
    math.random(2, 1)
  end, "is empty")
end)

test("floor goes down, and round takes halves up on both sides of zero", function(t)
  t:equal(
    { vec(1.7, -1.2):floor(), vec(1.5, -1.5):round(), vec(1.4, -1.6):round() },
    { vec(1, -2), vec(2, -1), vec(1, -2) }
  )
  t:equal(tostring(vec(-0.2, -0.0):round()), "vec(0, 0)")
end)
