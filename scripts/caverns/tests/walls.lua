local stage = require "tests.support.stage"

test("the ship flies where the keys point, slides along a wall and stops in the corner", function(t)
  local put, cave = stage.set(t, stage.sealed)
  local ship = put("ship", 1, 2)
  t:hold("right")
  t:hold("up")
  t:seconds(2)
  t:ok(cave:cell_at(ship.position) == cave.layout:at(4, 1))
  t:ok(stage.in_the_open(cave, ship.position) and ship.velocity:length() < 60)
end)

test("no body gets through a wall, whatever its speed or size", function(t)
  local put, cave = stage.set(t, stage.sealed)
  local bodies = {}
  for index, radius in ipairs { 0, 3, 11, 17, 40, 90 } do
    bodies[index] = put("body", 3, 2, { radius = radius })
  end
  for _ = 1, 400 do
    for _, body in ipairs(bodies) do
      body.velocity = vec.from_angle(math.random() * 2 * math.pi) * 10 ^ math.random(2, 6)
    end
    t:step()
    for _, body in ipairs(bodies) do
      t:ok(body.position.x < 5.5 * cave.cell_size and stage.in_the_open(cave, body.position), "radius " .. body.radius)
    end
  end
end)

test("a shot ends at the wall, whatever its speed, and the gun does not lock on through one", function(t)
  local put, cave = stage.set(t, stage.sealed)
  local ship, thief = put("ship", 4, 2), put("thief", 6, 2, { roam = 0 })
  put("shot", 4, 2, { by = ship, velocity = vec(2 * cave.cell_size * 60, 0) })
  t:hold("fire")
  for _ = 1, 60 do
    t:step()
    for _, shot in ipairs(t:all("shot")) do
      t:ok(stage.in_the_open(cave, shot.position))
    end
  end
  t:equal({ thief.health, ship.target }, { thief.max_health })
end)

test("a crystal cannot be taken through a wall", function(t)
  local put = stage.set(t, stage.sealed)
  local ship, crystal = put("ship", 4, 2), put("crystal", 6, 2, { radius = 20 })
  t:hold("right")
  t:seconds(1)
  t:ok(space.distance(ship.position, crystal.position) < ship.radius + crystal.radius + crystal.within.ship + 15)
  t:equal(crystal.holder, nil)
end)

test("the drawn walls never cross each other, or the way from an open cell to the next", function(t)
  local function side(segment, x, y)
    return segment[3] * (y - segment[2]) - segment[4] * (x - segment[1])
  end
  local function straddles(a, b)
    return side(a, b[1], b[2]) * side(a, b[1] + b[3], b[2] + b[4]) < -1e-3
  end
  for seed = 1, 5 do
    t:seed(seed)
    t:coin("descend", { depth = seed })
    local cave = t:one("cave")
    for _, segments in pairs(cave.walls.filed) do
      for index, a in ipairs(segments) do
        for other = index + 1, #segments do
          t:ok(not (straddles(a, segments[other]) and straddles(segments[other], a)))
        end
      end
    end
    for _, cell in ipairs(cave.layout.cells) do
      for _, neighbor in ipairs(cell.room and cave.layout:neighbors(cell) or {}) do
        t:equal(cave:clear(cave:center_of(cell), cave:center_of(neighbor)) or not neighbor.room, true)
      end
    end
  end
end)

test("the widest guard finds its way across generated caves", function(t)
  for seed = 1, 3 do
    t:seed(seed)
    t:coin("descend", { depth = 3 })
    local cave, goal = t:one("cave"), t:one("ship").position
    for _, flyer in ipairs(t:all()) do
      if flyer ~= cave then
        t:remove(flyer)
      end
    end
    cave.view = vec(-5000, -5000)
    local brutes = {}
    for index = 1, 4 do
      brutes[index] = t:add("brute", { position = cave:somewhere(), home = goal, state = "go_home", speed = 300 })
    end
    for _, brute in ipairs(brutes) do
      t:step_until(function()
        return space.distance(brute.position, goal) < 150
      end, 1500)
    end
  end
end)
