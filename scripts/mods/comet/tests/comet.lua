local Stage = require "tests.support.stage"

local function still_comet(t)
  return t:add("comet", { position = vec(200, 200), velocity = vec(0, 0) })
end

test("every coin brings one comet", function(t)
  t:coin("quarter")
  t:equal(t:count("comet"), 1)
end)

test("it drifts in from the left edge", function(t)
  local comet = t:add("comet")
  t:equal(comet.position.x, 0)
  local start = comet.position
  t:seconds(1)
  t:near(space.offset(start, comet.position), vec(220, 40), 0.01)
end)

test("the ship's missiles destroy it for 500 points, once", function(t)
  local keeper = t:add("score_keeper")
  still_comet(t)
  t:add("missile", { owner = "ship", position = vec(200, 200) })
  t:add("missile", { owner = "ship", position = vec(195, 200) })
  t:step(3)
  t:equal({ t:count("comet"), t:count("missile"), keeper.score }, { 0, 0, 500 })
end)

test("it soaks up a saucer's missile", function(t)
  still_comet(t)
  t:add("missile", { owner = "saucer", position = vec(200, 200) })
  t:step()
  t:equal({ t:count("comet"), t:count("missile") }, { 1, 0 })
end)

test("it destroys a ship", function(t)
  still_comet(t)
  t:add("ship", { position = vec(210, 200) })
  t:step()
  t:equal(t:count("ship"), 0)
end)

for _, coin in ipairs({ "co_op", "deluxe" }) do
  test(coin .. ": the comet can be shot", function(t)
    Stage.quiet_game(t, coin)
    Stage.await(t, "ship")
    local ship = t:all("ship")[t:count("ship")]
    local comet = t:one("comet")
    comet.position, comet.velocity = ship.position + vec(0, -100), vec(0, 0)
    t:press(ship.pilot_actions.fire)
    t:seconds(0.5)
    t:equal({ t:count("comet"), t:one("score_keeper").score }, { 0, 500 })
  end)
end
