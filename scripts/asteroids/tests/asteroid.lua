local Stage = require "tests.support.stage"

for size, expected in pairs({ large = { 48, 20, "medium" }, medium = { 24, 50, "small" }, small = { 12, 100 } }) do
  local radius, points, smaller = unpack(expected)

  test(("a %s asteroid has radius %d and is worth %d"):format(size, radius, points), function(t)
    local keeper = t:add("score_keeper")
    t:equal(Stage.still(t, "asteroid", { size = size }).radius, radius)
    Stage.still(t, "missile", { owner = "ship" })
    t:step(3)
    t:equal(keeper.score, points)
    t:equal(Stage.heard(t, "bang_" .. size), 1)
  end)

  test(("a %s asteroid leaves %s"):format(size, smaller and "two " .. smaller .. " ones" or "none"), function(t)
    Stage.still(t, "asteroid", { size = size })
    Stage.still(t, "missile")
    t:step()
    t:equal(t:count("asteroid"), smaller and 2 or 0)
    for _, piece in ipairs(t:all("asteroid")) do
      t:equal({ piece.size, piece.position }, { smaller, Stage.spot })
    end
  end)
end

test("asteroids have several outlines, and smaller ones tend to be faster", function(t)
  local outlines, total = {}, { large = 0, medium = 0, small = 0 }
  for size in pairs(total) do
    for _ = 1, 40 do
      local rock = t:add("asteroid", { size = size })
      outlines[rock.outline] = true
      total[size] = total[size] + rock.velocity:length()
    end
  end
  t:ok(outlines[1] and outlines[2] and outlines[3] and outlines[4])
  t:ok(total.large < total.medium and total.medium < total.small)
end)

test("asteroids ignore each other", function(t)
  local first, second = Stage.still(t, "asteroid"), Stage.still(t, "asteroid")
  t:step(5)
  t:equal(t:all(), { first, second })
end)

test("an asteroid wraps round the edges", function(t)
  local rock = t:add("asteroid", { position = vec(1020, 4), velocity = vec(60, -60) })
  t:seconds(1)
  t:near(rock.position, vec(56, 712), 0.01)
end)

test("a kind that extends asteroid splits into its own kind, with its own tuning", function(t)
  t:write("nugget.lua", 'return { extends = "asteroid", points = 700 }')
  local keeper = t:add("score_keeper")
  Stage.still(t, "nugget")
  Stage.still(t, "missile")
  t:step(3)
  t:equal({ t:count("nugget"), t:count("asteroid"), t:count("missile"), keeper.score }, { 2, 2, 0, 700 })
end)

test("an unknown size is an error that lists the sizes", function(t)
  t:fails(function()
    t:add("asteroid", { size = "huge" })
  end, 'size "huge"; the sizes are "large", "medium", "small"')
end)

test("saving a new radius changes the rocks in flight, except one that was given its own", function(t)
  local plain, special = Stage.still(t, "asteroid"), Stage.still(t, "asteroid", { radius = 100 })
  t:edit("asteroid.lua", "large = 48", "large = 60")
  t:equal({ plain.radius, special.radius }, { 60, 100 })
end)
