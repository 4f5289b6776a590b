---Lets a flock settle round one queen. Returns the share of the boids of which `fits(offset, queen, boid)` is true.
local function settled(t, kind, fields, fits)
  fields.position, fields.until_scream = vec(500, 400), 1000
  local queen, count = t:add(kind, fields), 0
  t:add("hive", { boids = 200 })
  t:seconds(9)
  for _, boid in ipairs(t:all("boid")) do
    count = count + (fits(boid.position - queen.position, queen, boid) and 1 or 0)
  end
  return count / t:count("boid")
end

test("a queen's flock wheels round her, nearer than a halo's", function(t)
  t:ok(settled(t, "queen", { speed = 0 }, function(offset)
    return offset:length() < 160
  end) > 0.8)
end)

test("a halo's flock keeps to a wide ring", function(t)
  t:ok(settled(t, "wild_halo", { speed = 0 }, function(offset, halo)
    return offset:length() > 130 and math.abs(offset:length() - halo.ring) < 45
  end) > 0.8)
end)

test("a warden's flock stands in a wall between her and the ship", function(t)
  t:add("ship", { position = vec(1000, 400) })
  local top, foot = 0, 0
  t:ok(settled(t, "wild_warden", { speed = 0, swing = 5 }, function(offset)
    top, foot = math.min(top, offset.y), math.max(foot, offset.y)
    return offset.x > 40 and offset.x < 190
  end) > 0.8)
  t:ok(foot - top > 300)
end)

test("a serpent's flock streams along her trail", function(t)
  local furthest = 0
  t:ok(settled(t, "wild_serpent", {}, function(offset, serpent, boid)
    furthest = math.max(furthest, offset:length())
    return select(2, serpent:nearest_mark(boid.position)) < 90
  end) > 0.8)
  t:ok(furthest > 200)
end)

test("each of the first three waves brings a new kind of queen, and says how to fight her", function(t)
  t:add("ship")
  t:add("wave_maker")
  for _, kind in ipairs { "wild_serpent", "wild_halo", "wild_warden" } do
    t:step_until(function()
      return t:count("queen") > 0
    end)
    t:step()
    t:ok(t:shows(t:one(kind).hint))
    for _, queen in ipairs(t:all("queen")) do
      t:remove(queen)
    end
  end
end)
