local Stage = require "tests.support.stage"

local function await(t, referee, phase, most)
  return t:step_until(function()
    return referee.phase == phase
  end, most)
end

---A duel with no rocks or pick-ups, at the start of its first fight.
local function fight(t, players, data)
  for _ = 2, players do
    t:join()
  end
  t:coin("duel", { rocks = 0, gift_times = {}, rounds_to_win = data and data.rounds_to_win })
  local referee = t:one("duel_referee")
  await(t, referee, "fight")
  t:step(2)
  return referee, referee.ships[1], referee.ships[2]
end

---Puts two ships close together, far from the sun, with the first pointing at the second.
local function line_up(first, second)
  first.position, first.velocity, first.angle = vec(60, 60), vec(0, 0), 0
  second.position, second.velocity = vec(160, 60), vec(0, 0)
end

test("a player who is alone practises with endless ships, until a rival joins", function(t)
  t:coin("duel")
  t:seconds(2)
  t:ok(t:shows("WAITING FOR A RIVAL") and t:shows("PRESS SLASH"))
  t:one("ship"):explode(t.fleets)
  t:seconds(2)
  t:equal({ t:count("ship"), t:one("duel_referee").wins }, { 1, {} })
  t:press("2:fire")
  t:step(2)
  t:ok(t:shows("ROUND 1"))
  t:equal({ t:count("ship"), t:count("missile") }, { 2, 0 })
end)

test("a ship that is left alone keeps its orbit, and one that stops falls into the sun, shield or not", function(t)
  local _, first, second = fight(t, 2)
  t:seconds(15)
  t:near(space.distance(first.position, Stage.centre), 290, 10)
  second.position, second.velocity = Stage.centre + vec(110, 0), vec(0, 0)
  t:hold("2:hyperspace")
  t:step()
  t:ok(second.falling and not first.falling)
  t:seconds(1.2)
  t:equal(t:one("ship"), first)
end)

test("a shot wrecks a rival, and the last ship takes the round", function(t)
  local referee, first, second = fight(t, 2)
  line_up(first, second)
  Stage.tap(t, "1:fire")
  await(t, referee, "result", 120)
  t:equal(referee.wins, { 1 })
  t:ok(t:shows("PLAYER 1 TAKES THE ROUND"))
  await(t, referee, "countdown", 130)
  t:equal(t:count("ship"), 2)
end)

test("a shield stops a shot, but nothing can be fired from behind it", function(t)
  local _, first, second = fight(t, 2)
  line_up(first, second)
  t:hold("2:hyperspace")
  t:press("2:fire")
  Stage.tap(t, "1:fire")
  t:equal(t:count("missile"), 1)
  t:seconds(0.5)
  t:equal({ t:count("ship"), t:count("missile") }, { 2, 0 })
end)

test("a crash is a draw, unless one ship has its shield up", function(t)
  local referee, first, second = fight(t, 2)
  second.position = first.position
  await(t, referee, "result", 70)
  t:ok(t:shows("NOBODY IS LEFT"))
  await(t, referee, "fight")
  t:step(2)
  t:hold("2:hyperspace")
  referee.ships[2].position = referee.ships[1].position
  await(t, referee, "result", 70)
  t:equal(referee.wins, { [2] = 1 })
end)

test("the sun swells until a round in which nobody acts is over", function(t)
  local referee = fight(t, 4)
  t:ok(await(t, referee, "result", 45 * 60) > 30 * 60)
end)

test("a joiner flies at once, but leaving and coming back brings no second ship", function(t)
  local referee = fight(t, 2)
  t:join()
  t:step()
  t:ok(t:count("ship") == 3 and referee.ships[3].arrival_safe > 0)
  t:leave(3)
  t:step()
  t:join()
  t:seconds(2)
  t:equal({ t:count("ship"), referee.phase }, { 2, "fight" })
end)

test("when the only rival leaves nobody scores, and the score waits a while for them", function(t)
  local referee = fight(t, 2)
  referee.wins = { 2, 3 }
  t:leave(2)
  t:seconds(5)
  t:equal({ referee.phase, referee.wins }, { "waiting", { 2, 3 } })
  t:seconds(26)
  t:equal(referee.wins, {})
end)

test("enough rounds win the duel, and anyone's fire then starts a rematch", function(t)
  local referee = fight(t, 2, { rounds_to_win = 2 })
  referee.ships[1]:explode(t.fleets)
  await(t, referee, "countdown")
  t:step()
  t:ok(t:shows("MATCH POINT"))
  referee.ships[1]:explode(t.fleets)
  await(t, referee, "won")
  Stage.tap(t, "2:fire")
  t:seconds(3)
  t:ok(t:shows("PLAYER 2 WINS") and t:shows("REMATCH"))
  Stage.tap(t, "fire")
  t:step()
  t:equal({ referee.phase, referee.wins, t:count("ship") }, { "countdown", {}, 2 })
end)

test("the title offers it, with its rules in place of scores", function(t)
  t:coin("slug")
  Stage.tap(t, "thrust")
  t:ok(t:shows("DUEL RULES"))
  Stage.tap(t, "start")
  t:equal(t:count("duel_referee"), 1)
end)
