local Stage = require "tests.support.stage"

local function shielded_ship(t)
  local ship = t:add("ship")
  t:add("shield_pickup", { position = ship.position })
  t:step()
  return ship
end

local function hit(t, ship)
  t:add("asteroid", { size = "small", position = ship.position })
  t:step()
end

test("a ship takes the pick-up and then shrugs off a rock", function(t)
  local ship = shielded_ship(t)
  t:equal(t:count("shield_pickup"), 0)
  hit(t, ship)
  t:equal({ t:count("ship"), t:count("asteroid") }, { 1, 0 })
end)

test("a ship with no shield dies as usual", function(t)
  hit(t, t:add("ship"))
  t:equal(t:count("ship"), 0)
end)

test("the shield runs out", function(t)
  local ship = shielded_ship(t)
  t:seconds(ship.shield_time + 0.1)
  hit(t, ship)
  t:equal(t:count("ship"), 0)
end)

test("a shield is no help against a bad jump", function(t)
  local ship = shielded_ship(t)
  ship.hyperspace_safe = -1
  t:press("hyperspace")
  t:step()
  t:equal(t:count("ship"), 0)
end)

test("a pick-up appears in a game, and goes if nobody takes it", function(t)
  t:coin("no_asteroids")
  t:step_until(function()
    return t:count("shield_pickup") == 1
  end, 600)
  t:remove(t:one("ship_maker"))
  t:remove(t:one("ship"))
  t:seconds(12.1)
  t:equal(t:count("shield_pickup"), 0)
end)

test("a shielded ship fires whatever gun it has", function(t)
  local ship = shielded_ship(t)
  t:press("fire")
  t:step(10)
  -- `fan` is there when the triple shot is loaded too.
  t:equal(t:count("missile"), ship.fan and 3 or 1)
end)

for _, coin in ipairs({ "co_op", "deluxe" }) do
  test(coin .. ": a pick-up comes, and shields the ship that takes it", function(t)
    Stage.quiet_game(t, coin)
    Stage.await(t, "ship")
    local ship = t:all("ship")[t:count("ship")]
    Stage.await(t, "shield_pickup")
    t:one("shield_pickup").position = ship.position
    t:seconds(1)
    hit(t, ship)
    t:ok(t.fleets:has(ship) and ship.shield > 0)
  end)
end
