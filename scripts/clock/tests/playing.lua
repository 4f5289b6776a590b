local tap = require "tests.support.tap"

---Starts a match, and returns its arbiter and the time at which the first clock began to run.
local function begin(t, options)
  t:coin("match", options or { players = 2, time = 300000 })
  tap(t, "end_turn")
  return t:one("arbiter"), input.now()
end

local function wait(t, ms)
  t:stall(ms)
  t:step()
end

local function heard(t, name)
  local count = 0
  for _, played in ipairs(t:sounds()) do
    count = count + (played == name and 1 or 0)
  end
  return count
end

test("the clocks wait for the first press, and a side's key starts the other side", function(t)
  for action, first in pairs { left_side = 2, right_side = 1, end_turn = 1 } do
    t:coin("match", { time = 300000 })
    wait(t, 9000)
    t:ok(t:shows("READY"))
    tap(t, action)
    local match = t:one("arbiter").match
    t:equal({ match.current, match.moves, match:running() }, { first, 0, true })
    t:equal(match:remaining(first, input.now()), 300000)
  end
end)

test("with two players each side's key ends only its own turn, and end_turn anyone's", function(t)
  local match = begin(t).match
  for _, step in ipairs {
    { "right_side", 1 },
    { "left_side", 2 },
    { "left_side", 2 },
    { "right_side", 1 },
    { "end_turn", 2 },
    { "end_turn", 1 },
  } do
    tap(t, step[1])
    t:equal(match.current, step[2], step[1])
  end
  t:ok(t:shows("MOVES 2") and t:shows("MOVE 3"))
end)

test("with more players every turn key passes the clock round", function(t)
  local match = begin(t, { players = 4, time = 60000 }).match
  tap(t, "right_side", "left_side", "end_turn")
  t:equal({ match.current, t:count("face") }, { 4, 4 })
end)

test("a turn is charged at the key press, and a stall loses no time", function(t)
  local arbiter, began = begin(t)
  t:stall(5000)
  t:press("left_side", 3200)
  t:step()
  local faces = t:all("face")
  t:equal({ faces[1].charged, faces[2].charged }, { input.now() - 3200 - began, 3200 })
  t:equal(arbiter.match.clocks[1].charged, faces[1].charged)
end)

test("several presses in one cycle apply in the order of their times", function(t)
  local match = begin(t).match
  tap(t, "left_side")
  local before = match:charged(1, input.now())
  t:stall(5000)
  t:press("left_side", 1000)
  t:press("pause", 400)
  t:press("right_side", 3000)
  t:step()
  t:equal({ match.moves, match.current, match.paused }, { 3, 2, true })
  t:equal({ match:charged(1, input.now()) - before, match:spent(2, input.now()) }, { 2000, 600 })
end)

test("no other key, tapped or held, changes a running match", function(t)
  local arbiter, began = begin(t)
  tap(t, "end_turn")
  for _, action in ipairs { "leave", "start", "take_back", "switch", "up", "down", "left", "right" } do
    t:hold(action)
  end
  t:seconds(3)
  t:equal(t:one("arbiter"), arbiter)
  local match, now = arbiter.match, input.now()
  t:equal({ match.current, match.moves }, { 2, 1 })
  t:equal(match:remaining(1, now) + match:remaining(2, now), 600000 - (now - began))
end)

test("a paused match ignores the turn keys, and is left only by holding the key", function(t)
  local match = begin(t).match
  tap(t, "pause", "end_turn", "left_side", "leave", "leave", "start")
  t:seconds(2)
  t:ok(t:shows("PAUSED") and match.moves == 0)
  t:hold("leave")
  t:seconds(1.1)
  t:equal({ t:count("setup"), t:count("arbiter") }, { 1, 0 })
end)

test("taking back a wrong press undoes its move and increment, and returns the other side's time", function(t)
  local arbiter, began = begin(t, { mode = "fischer", time = 60000, increment = 10000 })
  tap(t, "end_turn")
  wait(t, 2000)
  tap(t, "pause")
  local played = input.now() - began
  wait(t, 30000)
  tap(t, "take_back", "take_back", "pause")
  local match, now = arbiter.match, input.now()
  t:equal({ match.current, match.moves, match:running() }, { 1, 0, true })
  t:equal({ match:remaining(1, now), match:remaining(2, now) }, { 60000 - played, 60000 })
end)

test("a stopped match can be switched and adjusted, but not down to nothing", function(t)
  t:coin("match", { time = 10000 })
  tap(t, "up", "up", "right", "down", "down", "switch")
  local match, now = t:one("arbiter").match, input.now()
  t:equal({ match:remaining(1, now), match:remaining(2, now), match.current }, { 20000, 5000, 2 })
end)

test("tenths appear when time is short, and the last seconds beep", function(t)
  begin(t, { time = 21500 })
  local face = t:all("face")[1]
  t:equal(face:text(), "0:21")
  wait(t, 2000)
  t:equal(face:text(), "19.4")
  wait(t, 14000)
  t:seconds(5.2)
  t:equal(heard(t, "countdown"), 5)
end)

test("a flag sounds once, and the first to fall is marked", function(t)
  store.set("setup", { chess_stop = false })
  local arbiter = begin(t, { time = 1000 })
  t:seconds(2)
  t:equal(heard(t, "flag"), 1)
  t:ok(t:shows("FIRST FLAG"))
  t:equal(t:all("face")[1]:text(), "-0:01")
  tap(t, "end_turn")
  t:seconds(2)
  t:equal({ heard(t, "flag"), arbiter.first_flag }, { 1, 1 })
end)

test("a press in time saves the flag, though its cycle comes too late", function(t)
  begin(t, { time = 1000 })
  t:stall(1200)
  t:press("left_side", 300)
  t:step()
  t:equal(heard(t, "flag"), 0)
  t:ok(not t:shows("FLAG"))
end)

test("byo-yomi shows its periods and sounds as each goes", function(t)
  begin(t, { mode = "byoyomi", time = 5000, increment = 30000, periods = 2 })
  t:ok(t:shows("+ 2 x 30 s"))
  wait(t, 5000)
  t:ok(t:shows("2 PERIODS"))
  wait(t, 30000)
  t:ok(t:shows("LAST PERIOD"))
  t:equal(heard(t, "period"), 2)
end)

test("a match survives a reload of the library, and follows its new rules", function(t)
  local arbiter, began = begin(t, { mode = "fischer", time = 60000, increment = 1000 })
  wait(t, 3000)
  t:edit("lib/clock/modes.lua", "spent + match.increment", "spent + 2 * match.increment")
  tap(t, "end_turn")
  t:equal(arbiter.match:remaining(1, input.now()), 62000 - (input.now() - began))
end)
