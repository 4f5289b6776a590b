local Shake = require "lib.shake"

test("a blow swings both ways, no further than its size, and dies away to nothing", function(t)
  local shake, least, most = Shake.new(), 0, 0
  shake:add(10)
  for _ = 1, 40 do
    shake:tick(space.dt)
    least, most = math.min(least, shake:offset().x), math.max(most, shake:offset().x)
  end
  t:ok(least < -3 and least >= -10 and most > 3 and most <= 10)
  t:equal(shake:offset():length(), 0)
end)

test("blows add up to a limit", function(t)
  local shake = Shake.new { most = 6 }
  shake:add(3)
  shake:add(4)
  t:equal(shake.pixels, 5)
  shake:add(100)
  t:equal(shake.pixels, 6)
end)
