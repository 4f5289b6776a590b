local Stage = require "tests.support.stage"

local function begin(t)
  local maker = Stage.quiet_game(t, "co_op")
  Stage.await(t, "ship")
  local first, second = unpack(t:all("ship"))
  return first, second, maker
end

test("two ships arrive together, apart, and the screen gives each player's keys", function(t)
  local first, second = begin(t)
  t:equal({ first.position, second.position }, { vec(452, 384), vec(572, 384) })
  t:ok(t:shows("A/D turn") and t:shows("LEFT/RIGHT turn"))
end)

test("each ship obeys only its own keys", function(t)
  local first, second = begin(t)
  t:hold("co_op_1_left")
  t:hold("co_op_2_thrust")
  t:hold("3:right")
  t:seconds(0.5)
  t:near(first.angle, math.rad(-90 - 130))
  t:equal({ first.velocity:length(), second.angle, second.thrusting }, { 0, -math.pi / 2, true })
end)

test("each ship has four missiles of its own", function(t)
  begin(t)
  for seat = 1, 2 do
    for _ = 1, 6 do
      Stage.tap(t, ("co_op_%d_fire"):format(seat))
    end
    t:equal(t:count("missile"), 4 * seat)
  end
end)

test("a missile passes through the other ship, and scores for both", function(t)
  local first = begin(t)
  t:seconds(4)
  first.angle = 0
  Stage.still(t, "asteroid", { size = "small", position = vec(700, 384) })
  Stage.tap(t, "co_op_1_fire")
  t:seconds(1)
  t:equal({ t:count("ship"), t:one("score_keeper").score }, { 2, 100 })
end)

test("a lost ship comes back while the other flies on, from a stock of six, and the last ends the game", function(t)
  local first, _, maker = begin(t)
  for spare = 3, 0, -1 do
    t:all("ship")[2]:explode(t.fleets)
    t:step()
    t:seconds(1.3)
    t:equal({ t:count("ship"), maker:spare(1), t:all("ship")[2].pilot_gun }, { 2, spare, 2 })
  end
  t:all("ship")[2]:explode(t.fleets)
  t:seconds(5)
  t:equal({ t:one("ship"), t:count("game_over") }, { first, 0 })
  first:explode(t.fleets)
  Stage.await(t, "game_over", 182)
  Stage.tap(t, "start")
  t:equal(t:count("co_op_ship_maker"), 1, "the title offers the same game again")
end)

test("a third and a fourth player join in mid-game, with ships of their own and more for the stock", function(t)
  local _, _, maker = begin(t)
  t:equal({ t:join(), t:join(), t:join() }, { 2, 3, 4 })
  t:seconds(1.3)
  t:equal({ t:count("ship"), maker:spare(1) }, { 4, 6 })
  Stage.tap(t, "4:fire")
  t:equal(t:one("missile").pilot_gun, 4)
end)

test("a player who leaves hands back their ship, and brings no more on coming back", function(t)
  local first, _, maker = begin(t)
  t:join()
  t:join()
  t:seconds(1.3)
  t:leave(2)
  t:leave(3)
  t:seconds(5)
  t:equal({ t:one("ship"), maker:spare(1) }, { first, 7 })
  t:join(3)
  t:seconds(1.3)
  t:equal({ t:all("ship")[2].pilot_gun, t:count("ship"), maker:spare(1) }, { 3, 2, 6 })
end)

test("a saucer aims at the nearer ship, and new rocks keep clear of both", function(t)
  local near = Stage.still(t, "ship", { position = vec(1000, 20), pilot_gun = 1 })
  local far = Stage.still(t, "ship", { position = vec(500, 10), pilot_gun = 2 })
  Stage.still(t, "saucer", { size = "small", position = vec(500, 200), fire_interval = 0 })
  t:add("wave_maker", { delay = 0, counts = { 40 } })
  t:step()
  t:near(t:one("missile").velocity:angle(), -math.pi / 2)
  for _, rock in ipairs(t:all("asteroid")) do
    t:ok(math.min(space.distance(rock.position, near.position), space.distance(rock.position, far.position)) >= 220)
  end
end)
