local Stage = require "tests.support.stage"

test("a ship has radius 16 and points right at angle 0", function(t)
  local ship = t:add("ship")
  t:hold("thrust")
  t:step(10)
  t:equal({ ship.radius, ship.angle, ship.velocity.y }, { 16, 0, 0 })
  t:ok(ship.velocity.x > 0)
end)

test("it turns 260 degrees a second, either way", function(t)
  local ship = t:add("ship")
  t:hold("right")
  t:seconds(0.5)
  t:near(ship.angle, math.rad(130))
  t:release("right")
  t:hold("left")
  t:seconds(1)
  t:near(ship.angle, math.rad(-130))
end)

test("it reaches its top speed of 500 px/s in 2 s", function(t)
  local ship = t:add("ship")
  t:hold("thrust")
  t:seconds(1.8)
  t:ok(ship.velocity:length() < 480)
  t:seconds(0.2)
  t:near(ship.velocity:length(), 500, 1)
  t:seconds(2)
  t:near(ship.velocity:length(), 500)
end)

test("it coasts with a half-life of 2.8 s", function(t)
  local ship = t:add("ship", { velocity = vec(400, 0) })
  t:seconds(2.8)
  t:near(ship.velocity, vec(200, 0), 0.01)
end)

test("thrust shows a flame and is heard", function(t)
  t:add("ship")
  t:seconds(1)
  local coasting = #t:drawn()
  t:equal(Stage.heard(t, "thrust"), 0)
  t:hold("thrust")
  t:step(3)
  t:ok(#t:drawn() > coasting)
  t:equal(Stage.heard(t, "thrust"), 3)
end)

test("holding fire is one shot", function(t)
  t:add("ship")
  t:hold("fire")
  t:step(30)
  t:equal({ t:count("missile"), Stage.heard(t, "shot") }, { 1, 1 })
end)

test("four missiles are in flight at most, and a saucer's do not count", function(t)
  t:add("ship")
  Stage.still(t, "missile", { owner = "saucer" })
  for _ = 1, 7 do
    Stage.tap(t, "fire")
  end
  t:equal(Stage.missiles(t, "ship"), 4)
  Stage.await_none(t, "missile")
  Stage.tap(t, "fire")
  t:equal(Stage.missiles(t, "ship"), 1)
end)

test("every shot goes through fire, which keeps to max_missiles within one cycle too", function(t)
  local ship = t:add("ship", { max_missiles = 6 })
  local fire = ship.fire
  ship.fire = function(self, fleets, angle)
    for turn = 1, 10 do
      fire(self, fleets, angle + turn)
    end
  end
  Stage.tap(t, "fire")
  t:equal(t:count("missile"), 6)
  t:near(t:all("missile")[1].velocity:angle(), 1)
end)

test("hyperspace jumps once a press, and then recharges for 5 s on screen", function(t)
  local ship = t:add("ship", { hyperspace_safe = 62 })
  t:step()
  t:ok(not t:shows("HYPERSPACE"))
  Stage.tap(t, "hyperspace")
  local landed = ship.position
  t:ok(landed ~= Stage.centre and t:shows("HYPERSPACE"))
  t:step(298)
  t:hold("hyperspace")
  t:seconds(1)
  t:equal(ship.position, landed, "neither a press while charging nor a held key jumps")
  t:ok(not t:shows("HYPERSPACE"))
  t:release("hyperspace")
  t:step()
  Stage.tap(t, "hyperspace")
  t:ok(ship.position ~= landed)
end)

local function deaths_in_630_jumps(t, rocks)
  for _ = 1, rocks do
    Stage.still(t, "asteroid", { size = "small", position = vec(0, 0) })
  end
  local deaths = 0
  for _ = 1, 630 do
    local ship = t:add("ship")
    Stage.tap(t, "hyperspace")
    deaths = deaths + (t.fleets:has(ship) and 0 or 1)
    Stage.clear(t, "ship")
    Stage.clear(t, "explosion")
  end
  return deaths
end

test("with no asteroids, 18 jumps in 63 are fatal", function(t)
  t:near(deaths_in_630_jumps(t, 0), 180, 35)
end)

test("with 17 asteroids, 1 jump in 63 is fatal", function(t)
  t:near(deaths_in_630_jumps(t, 17), 10, 9)
end)

test("with 18 asteroids, no jump is fatal", function(t)
  t:equal(deaths_in_630_jumps(t, 18), 0)
end)
