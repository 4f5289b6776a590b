local tap = require "tests.support.tap"

local function begin(t, options)
  store.set("setup", { club_names = { "Ada", "Bo" } })
  t:coin("match", options)
  tap(t, "end_turn")
  return t:one("arbiter")
end

test("in every mode the clocks can stop at the very moment that the flag falls", function(t)
  for mode, lasts in pairs {
    plain = 3000,
    fischer = 3000,
    delay = 5000,
    board = 3000,
    hourglass = 3000,
    byoyomi = 7000,
  } do
    local match = begin(t, { mode = mode, time = 3000, increment = 2000, periods = 2 }).match
    t:stall(60000)
    t:seconds(1)
    local face = t:all("face")[1]
    t:equal({ match.paused, face.remaining, face.charged, face.flagged }, { true, 0, lasts, true }, mode)
    t:ok(t:shows("Bo WINS ON TIME") and t:shows("FIRST FLAG"))
  end
end)

test("a press after the flag is no move, and one just before it is", function(t)
  for ago, moves in pairs { [100] = 0, [300] = 1 } do
    local match = begin(t, { mode = "fischer", time = 1000, increment = 5000 }).match
    t:stall(1200)
    t:press("left_side", ago)
    t:step()
    t:equal({ match.moves, match.paused }, { moves, moves == 0 })
  end
end)

test("a match that stopped at a flag can be played on, as far as the next flag", function(t)
  local match = begin(t, { time = 1000 }).match
  t:seconds(2)
  tap(t, "pause")
  t:seconds(1)
  t:ok(match:running())
  tap(t, "end_turn")
  t:seconds(2)
  t:ok(t:shows("Bo IS OUT OF TIME"))
end)

test("a rematch has fresh clocks and the same names, and the other player moves first", function(t)
  local arbiter = begin(t, { time = 1000 })
  for _, opener in ipairs { 2, 1 } do
    t:seconds(2)
    t:hold("club_rematch")
    t:seconds(2.5)
    t:release("club_rematch")
    t:ok(t:shows("READY") and t:shows("Ada") and not t:shows("FLAG"))
    tap(t, "end_turn")
    t:equal({ arbiter.match.current, arbiter.match:remaining(opener, input.now()) }, { opener, 1000 })
  end
end)

test("the rematch key does nothing to a running match, or when it is only tapped", function(t)
  local arbiter = begin(t, { time = 60000 })
  local match = arbiter.match
  t:hold("club_rematch")
  t:seconds(2)
  t:release("club_rematch")
  tap(t, "pause", "club_rematch")
  t:seconds(2)
  t:ok(rawequal(arbiter.match, match))
end)

test("a chess preset stops at the flag and names the winner, and another game's plays on", function(t)
  for preset, stops in pairs { ["1+0"] = true, Hourglass = false } do
    store.set("setup", { preset = preset, club_stop = false })
    t:coin("match")
    tap(t, "end_turn")
    t:stall(61000)
    t:step(2)
    t:equal(
      { t:one("arbiter").match.paused, t:shows("PLAYER 2 WINS ON TIME"), t:shows("WINNER") },
      { stops, stops, stops }
    )
  end
end)

test("with three players a flag names no winner", function(t)
  begin(t, { players = 3, time = 1000 })
  t:seconds(2)
  t:ok(t:shows("Ada IS OUT OF TIME") and not t:shows("WIN"))
end)
