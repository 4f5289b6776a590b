local Stage = require "tests.support.stage"

local function clocks(referee)
  local seconds = {}
  for player = 1, referee.players do
    seconds[player] = math.floor(referee.match:remaining(player, input.now()) / 1000 + 0.5)
  end
  return seconds
end

local function clear_wave(t)
  Stage.await(t, "ship")
  local rock = Stage.still(t, "asteroid", { position = vec(0, 0) })
  t:step()
  t:remove(rock)
  t:step()
end

test("the attract screen offers blitz for 2 to 4 players", function(t)
  for players, keys in pairs({ [2] = { "right", "right", "right" }, [3] = { "right" }, [4] = { "left" } }) do
    t:coin("slug")
    for _, action in ipairs(keys) do
      Stage.tap(t, action)
    end
    t:ok(t:shows("< " .. players .. " >"))
    Stage.tap(t, "start_blitz")
    t:equal({ t:one("blitz_referee").players, t:count("score_keeper") }, { players, players })
  end
end)

test("it explains itself, with its own numbers, until a key is pressed or 15 s have passed", function(t)
  Stage.quiet_game(t, "blitz", { players = 3, time = 60 })
  t:seconds(10)
  t:ok(t:shows("3 players take turns, with 60 seconds each") and t:count("ship") == 0)
  Stage.tap(t, "start")
  t:ok(not t:shows("take turns"))
  t:equal(Stage.await(t, "ship"), 180)
  Stage.quiet_game(t, "blitz")
  t:near(Stage.await(t, "ship"), 18 * 60, 1)
end)

test("any other number of players is an error", function(t)
  for _, players in ipairs({ 1, 5, 2.5, "two" }) do
    t:fails(function()
      t:add("blitz_referee", { players = players })
    end, "2 to 4 players")
  end
end)

test("only the pilot's clock runs, only in flight, and a turn earns the increment", function(t)
  local referee = Stage.quiet_game(t, "blitz", { players = 3 })
  Stage.await(t, "ship")
  t:equal(clocks(referee), { 45, 45, 45 })
  t:seconds(12.5)
  t:ok(t:shows("00:32") and t:shows("00:45"))
  t:seconds(0.5)
  Stage.lose_ship(t)
  Stage.await(t, "ship")
  t:equal({ referee.player, clocks(referee) }, { 2, { 37, 45, 45 } })
  t:seconds(2)
  t:equal(clocks(referee), { 37, 43, 45 })
end)

test("clearing the wave ends the turn and keeps the ship", function(t)
  local referee = Stage.quiet_game(t, "blitz")
  clear_wave(t)
  t:ok(t:shows("WAVE CLEARED"))
  t:equal({ t:count("ship"), t:count("explosion"), referee:spare(1) }, { 0, 0, 4 })
  Stage.await(t, "ship")
  t:equal({ referee.player, clocks(referee) }, { 2, { 50, 45 } })
end)

test("ramming the last rock ends one turn and costs the ship", function(t)
  local referee = Stage.quiet_game(t, "blitz")
  Stage.await(t, "ship")
  t:seconds(3.1)
  Stage.still(t, "asteroid", { size = "small", position = Stage.centre })
  t:step(5)
  t:equal({ referee:spare(1), clocks(referee) }, { 3, { 47, 45 } })
end)

test("a player whose flag falls is out, and the others play on", function(t)
  local referee = Stage.quiet_game(t, "blitz", { players = 3 })
  Stage.await(t, "ship")
  t:stall(45000)
  t:step()
  t:ok(t:count("ship") == 0 and t:shows("OUT OF TIME"))
  local turns = {}
  for turn = 1, 4 do
    Stage.lose_ship(t)
    turns[turn] = referee.player
  end
  t:equal(turns, { 2, 3, 2, 3 })
end)

test("when every flag has fallen the best score wins", function(t)
  Stage.quiet_game(t, "blitz", { players = 4, time = 1 })
  for _, points in ipairs({ 100, 200, 900, 300 }) do
    Stage.await(t, "ship")
    t:add("score", { points = points })
    Stage.await_none(t, "ship", 62)
  end
  Stage.await(t, "game_over", 181)
  t:step()
  t:ok(t:shows("PLAYER 3 WINS"))
end)

test("the game ends even if every turn gains time and loses no ship", function(t)
  Stage.quiet_game(t, "blitz")
  for _ = 1, 20 do
    clear_wave(t)
  end
  Stage.await(t, "game_over", 181)
  t:step()
  t:ok(t:shows("A DRAW"))
end)
