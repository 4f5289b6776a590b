local function boid(t, x, y, fields)
  fields = fields or {}
  fields.position, fields.velocity = vec(x, y), fields.velocity or vec(0, -125)
  return t:add("boid", fields)
end

---A line of boids, each in sight of the next, that fly abreast and do not jostle.
local function rank(t, count)
  local boids = {}
  for index = 1, count do
    boids[index] = boid(t, 200 + index * 10, 400, { separation = 0, cohesion = 0, flinch = 0 })
  end
  return boids
end

test("neighbours come to fly the same way, and strangers do not", function(t)
  local a, b =
    boid(t, 300, 400, { separation = 0, cohesion = 0 }),
    boid(t, 306, 400, { separation = 0, cohesion = 0, velocity = vec(20, -120) })
  local stranger = boid(t, 600, 400, { velocity = vec(20, -120) })
  t:seconds(1)
  t:near(a.velocity:angle(), b.velocity:angle(), 0.03)
  t:near(stranger.velocity:angle(), vec(20, -120):angle())
end)

test("boids that are too close move apart, and two in one spot do no harm", function(t)
  local a, b = boid(t, 300, 400), boid(t, 303, 400)
  local twin = boid(t, 600, 400)
  boid(t, 600, 400)
  t:seconds(1)
  t:ok(space.distance(a.position, b.position) > 9)
  t:near(twin.velocity:length(), twin.speed, 20)
end)

test("boids at the edge of sight draw together, even across the edge of space", function(t)
  local a, b = boid(t, 1274, 400, { separation = 0 }), boid(t, 6, 400, { separation = 0 })
  t:step(10)
  t:ok(space.distance(a.position, b.position) < 11)
end)

test("a boid near its queen wheels round her, the way she spins", function(t)
  for _, spin in ipairs { 1, -1 } do
    local queen = t:add("queen", { position = vec(640 + 320 * spin, 400), speed = 0, spin = spin })
    local follower = boid(t, queen.position.x + 100, 400, { queen = queen, velocity = vec(-125, 0) })
    t:seconds(3)
    local out = follower.position - queen.position
    t:near(out:length(), 85, 40)
    t:ok(out:rotated(math.pi / 2):normalized():dot(follower.velocity) * spin > 100)
  end
end)

test("a boid turns towards its queen", function(t)
  local follower = boid(t, 200, 400, { queen = t:add("queen", { position = vec(900, 400) }) })
  t:seconds(1.5)
  t:ok(follower.velocity.x > 100)
end)

test("panic goes from boid to boid, once, and no further than its reach", function(t)
  local boids, loner = rank(t, 30), boid(t, 260, 440)
  t:add("alarm", { position = boids[1].position, ring = 5, reach = 200 })
  local caught = {}
  for cycle = 1, 90 do
    t:step()
    for index, each in ipairs(boids) do
      caught[index] = caught[index] or each.fright > 0 and cycle or nil
    end
  end
  t:ok(caught[2] < caught[8] and caught[8] < caught[16])
  t:equal({ caught[25], loner.fright }, { nil, 0 })
  t:seconds(1)
  for _, each in ipairs(boids) do
    t:ok(each.fright <= 0 and not each.cry)
  end
end)

test("a boid's colour shows its heading, its fear and its rage", function(t)
  boid(t, 100, 100)
  boid(t, 200, 100, { velocity = vec(125, 0) })
  boid(t, 300, 100).fright = 1
  boid(t, 400, 100).rage = 1
  t:step(4)
  local colors, count = {}, 0
  for _, figure in ipairs(t:drawn()) do
    count, colors[figure.color] = count + (colors[figure.color] and 0 or 1), true
  end
  t:equal(count, 4)
end)

test("the hive replaces the fallen and hands each boid to the nearest queen", function(t)
  t:add("hive", { boids = 40 })
  t:step()
  local queen = t:add("queen")
  for index = 1, 10 do
    t:all("boid")[index]:explode(t.fleets)
  end
  t:step()
  t:ok(t:count("boid") < 40)
  t:seconds(4.1)
  t:equal(t:count("boid"), 40)
  for _, each in ipairs(t:all("boid")) do
    t:equal(each.queen, queen)
  end
end)

test("a flock drawn to one spot does not pack into a clump", function(t)
  t:add("hive", { boids = 400 })
  t:add("queen", { position = vec(640, 400), speed = 0 })
  t:seconds(2)
  for _ = 1, 5 do
    t:seconds(1)
    local crowding = 0
    for _, each in ipairs(t:all("boid")) do
      crowding = crowding + each.crowding / 400
    end
    t:ok(crowding > 0.5 and crowding < 6, "neighbours each: " .. crowding)
  end
end)
