local stage = require "tests.support.stage"

local TOUGH = 1e6

---A ship, its drone and one guard, none of which can fall.
local function standoff(t, kind)
  local put = stage.set(t, stage.hall)
  local ship = put("ship", 6, 4, { max_health = TOUGH })
  local drone = put("drone", 7, 3, { max_health = TOUGH })
  local guard = put(kind or "sentry", 11, 4, { max_health = TOUGH })
  t:step(5)
  return ship, drone, guard, put
end

local function until_after(t, guard, target, most)
  return t:step_until(function()
    return guard.target == target
  end, most)
end

local function draws_in(t, color)
  local found = 0
  for _, item in ipairs(t:drawn()) do
    found = found + (item.color:sub(1, 7) == color and 1 or 0)
  end
  return found
end

test("a guard turns from the drone to the player who shoots it, and back once the threat has decayed", function(t)
  local ship, drone, guard = standoff(t)
  t:equal({ guard.state, guard.target }, { "fight", drone })
  t:hold("fire")
  until_after(t, guard, ship, 300)
  t:release("fire")
  t:ok(guard.threat:value(ship) >= 1.09 * guard.threat:value(drone))
  t:ok(stage.heard(t, "spotted"))
  local cycles = until_after(t, guard, drone, 900)
  t:ok(cycles > 120, "it should take seconds, not " .. cycles .. " cycles")
  t:ok(guard.threat:value(drone) >= 1.09 * guard.threat:value(ship))
end)

test("the line from a guard has the colour of whom it is after", function(t)
  local ship, _, guard = standoff(t)
  t:ok(draws_in(t, ship.threat_color) <= 1)
  guard.threat:damage(ship, 500)
  t:step()
  t:ok(draws_in(t, ship.threat_color) >= 8)
end)

test("the flare takes a guard back at once, for a while, and must recharge", function(t)
  local ship, drone, guard = standoff(t)
  guard.threat:damage(ship, 100)
  t:step()
  t:press("flare")
  t:ok(until_after(t, guard, drone) <= 3)
  t:seconds(drone.flare_time)
  t:near(guard.threat:value(drone), drone.engagement)
  t:equal(guard.target, ship)
  t:press("flare")
  t:step(5)
  t:equal(guard.target, ship)
end)

test("a drone that is knocked out holds no threat, then recovers and takes the guard back", function(t)
  local ship, drone, guard = standoff(t)
  drone:hurt(t.fleets, TOUGH)
  t:step(3)
  t:equal({ drone.state, guard.target, guard.threat:value(drone) }, { "knocked_out", ship, 0 })
  t:near(until_after(t, guard, drone) / 60, drone.knockout_time, 0.1)
  t:equal({ drone.unconscious, drone.health }, { false, TOUGH })
end)

test("the drone draws a guard round, so that its back is to the ship", function(t)
  local ship, _, guard = standoff(t)
  t:seconds(2.5)
  t:ok(math.abs(guard:turn_to((ship.position - guard.position):angle())) > guard.shield_arc)
end)

test("a shield stops most of a blow from the front, and all of it counts as threat", function(t)
  local ship, guard = t:add("ship"), t:add("sentry")
  guard:hurt(t.fleets, 10, ship, vec(1, 0))
  t:near(guard.health, guard.max_health - 10)
  guard:hurt(t.fleets, 10, ship, vec(-1, 0))
  t:near(guard.health, guard.max_health - 13)
  t:near(guard.threat:value(ship), 20)
end)

for _, kind in ipairs { "guard", "sentry", "brute", "lancer" } do
  test("a " .. kind .. " finds its way round a wall and hurts the ship", function(t)
    local put = stage.set(t, stage.divided)
    local ship, guard = put("ship", 4, 1), put(kind, 8, 1)
    t:seconds(3)
    t:equal(guard.state, "patrol", "it cannot see through the wall")
    guard:hurt(t.fleets, 1, ship)
    t:step_until(function()
      return ship.health < ship.max_health
    end, 900)
    t:ok(guard:sees(ship.position))
  end)
end

test("a guard with nobody left to fight goes home", function(t)
  local ship, drone, guard = standoff(t, "brute")
  t:seconds(2)
  t:remove(ship)
  t:remove(drone)
  t:step_until(function()
    return guard.state == "patrol"
  end, 600)
  t:ok(not guard.target and not guard.charging and space.distance(guard.position, guard.home) < 70)
end)

test("a guard that is shot down scores once", function(t)
  local put = stage.set(t, stage.hall)
  local expedition, _, guard = t:add("expedition"), put("ship", 6, 4), put("lancer", 9, 4)
  t:hold("fire")
  t:seconds(4)
  t:equal({ t:count("guard"), expedition.score }, { 0, guard.points })
end)

test("editing a behaviour changes a live guard, which keeps its state, threat and place in its attack", function(t)
  local ship, drone, guard = standoff(t)
  guard:hurt(t.fleets, 25, ship)
  t:step_until(function()
    return guard.tension > 0.4
  end)
  local tension, time, health = guard.tension, guard.progress.time, guard.health
  t:edit("lib/moves.lua", "local length = guard.wind_up_time", "guard.edited = true\nlocal length = guard.wind_up_time")
  t:step()
  t:equal({ guard.edited, guard.state, guard.target }, { true, "fight", drone })
  t:near(guard.progress.time, time + space.dt)
  t:near(guard.tension, tension + space.dt / guard.wind_up_time)
  t:ok(guard.health <= health and guard.threat:value(ship) > 20)
end)

test("a behaviour added to a state reaches the guards that are in it", function(t)
  local _, drone, guard = standoff(t, "brute")
  t:edit("guard.lua", "action = aggro,", "action = aggro, behaviours = { function(g, dt) g.rage = dt end },")
  t:step()
  t:equal({ guard.rage, guard.target }, { space.dt, drone })
end)

test("a step added to the attack leaves a live guard at the step that it was on", function(t)
  local _, _, guard = standoff(t)
  t:step_until(function()
    return guard.tension > 0.4
  end)
  local tension = guard.tension
  t:edit("guard.lua", "  moves.close_in,", "  Sequence.wait(0.1),\n  moves.close_in,")
  t:step()
  t:ok(guard.tension > tension)
  t:equal(
    { guard.attack[1].name, guard.attack[2].name, t:add("brute").attack[1].name },
    { "wait 0.1", "close in", "close in" }
  )
end)

test("a new class of guard needs one line, and finds its own place in the cave", function(t)
  t:write("wasp.lua", 'return { extends = "guard", speed = 200 }')
  local put, cave = stage.set(t, stage.divided)
  local wasp, ship = t:add("wasp"), put("ship", 6, 5)
  t:step()
  t:ok(stage.in_the_open(cave, wasp.position))
  t:step_until(function()
    return ship.health < ship.max_health
  end, 1200)
end)
