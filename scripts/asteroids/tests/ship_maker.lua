local Stage = require "tests.support.stage"

test("it puts one ship at the centre after 3 s, and the next 1.2 s after that is lost", function(t)
  t:add("ship_maker")
  t:equal(Stage.await(t, "ship"), 180)
  t:equal(t:one("ship").position, Stage.centre)
  t:seconds(10)
  t:remove(t:one("ship"))
  t:equal(Stage.await(t, "ship"), 72)
end)

test("nothing that hits a new ship in its first 3 s hurts it", function(t)
  t:add("ship_maker")
  Stage.await(t, "ship")
  for _, kind in ipairs({ "asteroid", "saucer", "missile" }) do
    Stage.still(t, kind, { position = Stage.centre, owner = "saucer" })
    t:seconds(0.99)
    t:equal(t:count("ship"), 1, kind)
  end
  t:step(4)
  Stage.still(t, "asteroid", { position = Stage.centre })
  t:step()
  t:equal(t:count("ship"), 0)
end)

test("after four ships it adds one game_over", function(t)
  t:add("ship_maker")
  for _ = 1, 4 do
    t:equal(t:count("game_over"), 0)
    Stage.lose_ship(t)
  end
  t:seconds(2)
  t:ok(t:shows("GAME OVER"))
  t:seconds(10)
  t:equal({ t:count("game_over"), t:count("ship") }, { 1, 0 })
end)

for name, hazard in pairs({
  ["a missile"] = { "missile", { lifetime = 99 } },
  ["a saucer"] = { "saucer", { max_missiles = 0 } },
  ["an asteroid on the spot"] = { "asteroid", { position = Stage.centre + vec(80, 0) } },
}) do
  test("it waits while there is " .. name, function(t)
    t:add("ship_maker")
    local flyer = Stage.still(t, unpack(hazard))
    t:seconds(3.3)
    t:equal(t:count("ship"), 0)
    t:remove(flyer)
    t:equal(Stage.await(t, "ship"), 1)
  end)

  test("it does not wait for ever with " .. name, function(t)
    t:add("ship_maker")
    Stage.still(t, unpack(hazard))
    t:near(Stage.await(t, "ship"), 3.5 * 60, 1)
  end)
end

test("an asteroid threatens the spot when it is heading for it, not when it is leaving", function(t)
  for speed, ships in pairs({ [-100] = 0, [100] = 1 }) do
    Stage.clear(t)
    t:add("ship_maker")
    t:step(179)
    t:add("asteroid", { position = Stage.centre + vec(200, 0), velocity = vec(speed, 0) })
    t:step()
    t:equal(t:count("ship"), ships)
  end
end)

test("two players take turns, each with their own ships and keeper", function(t)
  Stage.quiet_game(t, "two_player")
  for turn = 1, 8 do
    Stage.await(t, "ship")
    t:add("score", { points = turn % 2 == 1 and 10 or 300 })
    Stage.lose_ship(t)
  end
  Stage.await(t, "game_over", 181)
  local first, second = unpack(t:all("score_keeper"))
  t:equal({ first.player, first.score, second.player, second.score }, { 1, 40, 2, 1200 })
end)

test("the screen says whose turn is next", function(t)
  Stage.quiet_game(t, "two_player")
  for _, name in ipairs({ "PLAYER 1", "PLAYER 2", "PLAYER 1" }) do
    t:seconds(2)
    local times = 0
    for _, text in ipairs(t:texts()) do
      times = times + (text == name and 1 or 0)
    end
    t:equal(times, 2, "over the score, and in the middle")
    Stage.lose_ship(t)
  end
end)

test("a dead ship's missile scores for its own player", function(t)
  Stage.quiet_game(t, "two_player")
  Stage.await(t, "ship")
  Stage.still(t, "asteroid", { size = "small", position = Stage.centre - vec(0, 350) })
  Stage.tap(t, "fire")
  Stage.lose_ship(t)
  t:seconds(2)
  local first, second = unpack(t:all("score_keeper"))
  t:equal({ first.score, second.score }, { 100, 0 })
end)

test("a player with ships left plays on alone", function(t)
  local maker = Stage.quiet_game(t, "two_player")
  maker:grant(2, 2)
  local turns = {}
  for turn = 1, 10 do
    Stage.lose_ship(t)
    turns[turn] = maker.player
  end
  t:equal(turns, { 1, 2, 1, 2, 1, 2, 1, 2, 2, 2 })
  Stage.await(t, "game_over", 181)
end)
