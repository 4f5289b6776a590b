local stage = require "tests.support.stage"

test("a sentry splits in two, and its splinters split no further", function(t)
  stage.set(t, stage.hall)("sentry", 9, 4):hurt(t.fleets, 1000)
  t:step()
  t:equal(t:count("splinter"), 2)
  for _, splinter in ipairs(t:all("splinter")) do
    splinter:hurt(t.fleets, 1000)
  end
  t:step()
  t:equal(t:count("guard"), 0)
end)

test("a splinter attacks the ship", function(t)
  local put = stage.set(t, stage.hall)
  local ship = put("ship", 5, 4)
  put("splinter", 9, 4)
  t:step_until(function()
    return ship.health < ship.max_health
  end, 600)
end)
