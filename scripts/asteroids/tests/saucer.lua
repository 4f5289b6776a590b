local Stage = require "tests.support.stage"

test("a large saucer has radius 20 and a small one 10, each with its own siren", function(t)
  for size, radius in pairs({ large = 20, small = 10 }) do
    Stage.clear(t)
    t:equal(t:add("saucer", { size = size }).radius, radius)
    t:step(2)
    t:equal(Stage.heard(t, "saucer_" .. size), 2)
  end
end)

test("it crosses once at 150 px/s and is gone, with no explosion", function(t)
  for _, direction in ipairs({ 1, -1 }) do
    local saucer = t:add("saucer", { direction = direction, max_missiles = 0 })
    t:near(Stage.await_none(t, "saucer"), 1024 / 150 * 60, 1)
    t:near(saucer.position.x, direction == 1 and 1024 or 0, 3)
    t:equal(t:count(), 0)
  end
end)

test("each second it goes level one time in two, or else up or down", function(t)
  local saucer = Stage.still(t, "saucer", { max_missiles = 0 })
  local level, up, down = 0, 0, 0
  for _ = 1, 200 do
    local before = saucer.velocity.y
    t:step(59)
    t:equal(saucer.velocity.y, before)
    t:step()
    local climb = saucer.velocity.y
    level, up, down = level + (climb == 0 and 1 or 0), up + (climb < 0 and 1 or 0), down + (climb > 0 and 1 or 0)
  end
  t:near(level, 100, 20)
  t:near(up, 50, 18)
  t:near(down, 50, 18)
end)

test("it fires every 0.6 s", function(t)
  t:add("saucer", { courses = { 0 } })
  for _ = 1, 8 do
    t:step(35)
    t:equal(Stage.heard(t, "shot"), 0)
    t:step()
    t:equal(Stage.heard(t, "shot"), 1)
  end
end)

test("it never has more than two in flight", function(t)
  t:add("saucer", { fire_interval = 0.1 })
  t:seconds(1)
  t:equal(t:count("missile"), 2)
end)

local function aimed_in_200(t, size)
  local aimed = 0
  for _ = 1, 200 do
    Stage.clear(t)
    Stage.still(t, "ship", { position = Stage.spot + vec(0, 200) })
    Stage.still(t, "saucer", { size = size, fire_interval = 0 })
    t:step()
    aimed = aimed + (math.abs(t:one("missile").velocity:angle() - math.pi / 2) < 1e-6 and 1 or 0)
  end
  return aimed
end

test("a large one aims one shot in four, and a small one all", function(t)
  t:near(aimed_in_200(t, "large"), 50, 18)
  t:equal(aimed_in_200(t, "small"), 200)
end)

local function first_shot_kills(t, ship_fields)
  local ship = t:add("ship", ship_fields)
  local saucer = Stage.still(t, "saucer", { size = "small", position = vec(100, 300), fire_interval = 0 })
  t:step()
  t:remove(saucer)
  local heading = t:one("missile").velocity
  Stage.await_none(t, "missile")
  t:ok(not t.fleets:has(ship))
  return heading
end

test("a small one leads a moving ship", function(t)
  t:ok(first_shot_kills(t, { position = vec(400, 300), velocity = vec(0, 150) }).y > 100)
end)

test("a small one shoots across the edge when that is nearer", function(t)
  t:ok(first_shot_kills(t, { position = vec(900, 300) }).x < 0)
end)

test("it still fires at a ship too fast to catch", function(t)
  t:add("ship", { velocity = vec(900, 0) })
  Stage.still(t, "saucer", { size = "small", fire_interval = 0 })
  t:step()
  t:near(t:one("missile").velocity:length(), 500)
end)

test("the maker sends the first after 40 s, and the next 16 s after it sees none, from alternate sides", function(t)
  t:add("saucer_maker")
  for index, side in ipairs({ 0, 1024, 0 }) do
    t:equal(Stage.await(t, "saucer"), index == 1 and 2400 or 960)
    t:equal(t:one("saucer").position.x, side)
    Stage.await_none(t, "saucer")
  end
end)

test("by 30,000 points they come twice as often, fire faster and aim better", function(t)
  local keeper = t:add("score_keeper")
  t:add("saucer_maker")
  Stage.await(t, "saucer")
  local early = t:one("saucer")
  keeper.score = 30000
  Stage.clear(t, "saucer")
  t:equal(Stage.await(t, "saucer"), 480)
  local late = t:one("saucer")
  t:ok(late.aim_error < early.aim_error / 2 and late.aim_slowness < early.aim_slowness / 2)
end)

test("an aimed shot strays by up to aim_error, either way", function(t)
  local least, most = 0, 0
  for _ = 1, 60 do
    Stage.clear(t)
    Stage.still(t, "ship", { position = Stage.spot + vec(200, 0) })
    Stage.still(t, "saucer", { size = "small", fire_interval = 0, aim_error = 0.3 })
    t:step()
    local angle = t:one("missile").velocity:angle()
    least, most = math.min(least, angle), math.max(most, angle)
  end
  t:near(vec(least, most), vec(-0.27, 0.27), 0.045)
end)

local function small_in_60(t, score)
  Stage.clear(t)
  t:add("score_keeper", { score = score })
  t:add("saucer_maker", { delay = 0 })
  local small = 0
  for _ = 1, 60 do
    t:step()
    small = small + (t:one("saucer").size == "small" and 1 or 0)
    Stage.clear(t, "saucer")
  end
  return small
end

test("saucers are large below 10,000 points, small from 30,000 and mixed between", function(t)
  t:equal(small_in_60(t, 9990), 0)
  t:equal(small_in_60(t, 30000), 60)
  for _, score in ipairs({ 10000, 20000 }) do
    t:near(small_in_60(t, score), 30, 25)
  end
end)

test("the size goes by the score of the player whose turn it is", function(t)
  t:add("score_keeper", { player = 1, score = 50000 })
  t:add("score_keeper", { player = 2 })
  t:add("ship_maker", { players = 2, player = 2 })
  t:add("saucer_maker")
  Stage.await(t, "saucer")
  t:equal(t:one("saucer").size, "large")
end)
