local Stage = require "tests.support.stage"

test("one press fires a fan of three", function(t)
  local ship = t:add("ship", { angle = 1 })
  t:press("fire")
  t:step()
  local missiles = t:all("missile")
  t:equal(#missiles, 3)
  for index, turn in ipairs({ 0, -ship.fan, ship.fan }) do
    t:near(missiles[index].velocity:angle(), 1 + turn)
  end
end)

test("four fans are in flight at most", function(t)
  t:add("ship")
  for _ = 1, 6 do
    t:press("fire")
    t:step(2)
  end
  t:equal(t:count("missile"), 12)
end)

test("the ship keeps whatever else it could do", function(t)
  -- `shield` means something only when that mod is loaded too, and `shield_time` says whether it is.
  local ship = t:add("ship", { shield = 5 })
  t:press("fire")
  t:step(10)
  t:add("asteroid", { size = "small", position = ship.position })
  t:step()
  t:equal(t:count("missile"), 3)
  t:equal(t:count("ship"), ship.shield_time and 1 or 0)
end)

for _, coin in ipairs({ "co_op", "deluxe" }) do
  test(coin .. ": a shot is a fan of three", function(t)
    Stage.quiet_game(t, coin)
    Stage.await(t, "ship")
    local ship = t:all("ship")[t:count("ship")]
    t:press(ship.pilot_actions.fire)
    t:step()
    t:equal(t:count("missile"), 3)
  end)
end
