local Stage = require "tests.support.stage"

test("a missile has radius 2, flies at 500 px/s and lives 1.2 s", function(t)
  local missile = t:add("missile")
  t:equal(missile.radius, 2)
  t:near(missile.velocity:length(), 500)
  t:equal(Stage.await_none(t, "missile"), 72)
end)

test("a ship's missile carries the ship's velocity", function(t)
  local ship = t:add("ship", { velocity = vec(0, 200) })
  Stage.tap(t, "fire")
  t:equal(t:one("missile").owner, "ship")
  t:near(t:one("missile").velocity, vec(500, 0) + ship.velocity)
end)

test("a saucer's missile does not carry the saucer's", function(t)
  t:add("saucer")
  Stage.await(t, "missile")
  t:equal(t:one("missile").owner, "saucer")
  t:near(t:one("missile").velocity:length(), 500)
end)

test("a missile never hits its shooter as it leaves, at any speed or angle", function(t)
  t:hold("thrust")
  for turn = 1, 16 do
    Stage.clear(t)
    t:add("ship", { angle = turn * math.pi / 8, velocity = vec(500, 0) })
    Stage.tap(t, "fire")
    t:step(20)
    t:equal({ t:count("ship"), t:count("missile") }, { 1, 1 })
    Stage.clear(t)
    t:add("missile", { owner = "saucer", shooter = t:add("saucer"), angle = turn * math.pi / 8 })
    t:step(20)
    t:equal({ t:count("saucer"), t:count("missile") }, { 1, 1 })
  end
end)

test("the fastest missile does not pass through the smallest rock", function(t)
  for head_start = 0, 16 do
    Stage.clear(t)
    Stage.still(t, "asteroid", { size = "small" })
    t:add("missile", { position = vec(100 + head_start, 300), velocity = vec(1000, 0) })
    t:step(20)
    t:equal(t:count("asteroid"), 0)
  end
end)
