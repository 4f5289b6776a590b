local function stage(t, gap, level)
  local ship = t:add("ship", { position = vec(300, 400) })
  local queen = t:add("queen", { position = vec(300 + gap, 400), speed = 0, until_scream = 1000 })
  return t:add("wild_nerve", { level = level }), ship, queen
end

local function hit(t, queen, times)
  queen.health = math.huge
  t:step()
  for _ = 1, times do
    queen:wound(t.fleets)
  end
end

test("hits on a queen from close by raise the multiplier, as far as its limit", function(t)
  local nerve, _, queen = stage(t, 150)
  local keeper = t:add("score_keeper")
  hit(t, queen, 8)
  t.fleets:add("score", { points = 20 })
  t:step()
  t:ok(keeper.score == 60 and t:shows("×3"))
  hit(t, queen, 100)
  t:equal(nerve:multiplier(), nerve.most)
end)

test("waiting beside a queen, or hitting her from afar, raises nothing", function(t)
  local nerve, _, queen = stage(t, 150)
  t:seconds(5)
  queen.position = vec(700, 400)
  hit(t, queen, 8)
  t:equal(nerve.level, 1)
end)

test("a boid's points are never multiplied", function(t)
  stage(t, 400, 8)
  local keeper, boid = t:add("score_keeper"), t:add("boid", { position = vec(100, 100) })
  t:add("shot", { position = boid.position, angle = 0, speed = 0 })
  t:step(2)
  t:equal(keeper.score, boid.points)
end)

test("it drains at a safe distance, but not between waves", function(t)
  local nerve, _, queen = stage(t, 400, 5)
  t:seconds(2)
  t:near(nerve.level, 5 - 2 * nerve.drain)
  t:remove(queen)
  t:seconds(2)
  t:near(nerve.level, 5 - 2 * nerve.drain)
end)

test("a sting costs a little of it, and the pulse half", function(t)
  local nerve, ship = stage(t, 150, 6)
  t:step()
  ship:damage(4)
  t:step()
  t:near(nerve.level, 5.9)
  t:press("pulse")
  t:step()
  t:near(nerve.level, 5.9 / 2)
end)
