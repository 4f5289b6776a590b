local click = require "tests.support.click"
local tap = require "tests.support.tap"

local LEFT, RIGHT = vec(300, 300), vec(900, 300)

test("a whole match is set up with the mouse", function(t)
  t:coin("setup")
  click(t, "15+10")
  click(t, ">")
  click(t, "Minutes", "club_less")
  click(t, "At the flag", "club_more")
  click(t, "PLAYER 2")
  t:type("Bo")
  click(t, "START")
  t:step()
  local arbiter = t:one("arbiter")
  t:equal(arbiter.options, { players = 3, mode = "fischer", time = 840000, increment = 10000, periods = 0 })
  t:ok(not arbiter.stop and t:shows("Bo"))
end)

test("a double click on START starts no clock", function(t)
  t:coin("setup")
  click(t, "START")
  tap(t, "club_click")
  t:equal(t:one("arbiter").match.started, false)
end)

test("no button of the match appears under a mouse that has clicked START", function(t)
  local box = require("lib.layout").start(t:add("setup"))
  for x = 1, box.size.x, 25 do
    t:coin("setup")
    click(t, box.corner + vec(x, box.size.y / 2))
    t:hold("club_click")
    t:seconds(1.5)
    t:release("club_click")
    t:ok(t:shows("READY") and not t:shows("HOLD"))
  end
end)

test("a click on your own side starts the other's clock, and after that ends only your own turn", function(t)
  t:coin("match", { time = 60000 })
  local match = t:one("arbiter").match
  for _, step in ipairs { { LEFT, 2, 0 }, { LEFT, 2, 0 }, { RIGHT, 1, 1 }, { vec(300, 700), 1, 1 }, { LEFT, 2, 2 } } do
    click(t, step[1])
    t:equal({ match.current, match.moves }, { step[2], step[3] })
  end
end)

test("with four players, only a click on the running clock passes it on", function(t)
  t:coin("match", { players = 4, time = 60000 })
  local match = t:one("arbiter").match
  for _, step in ipairs { { LEFT, 1 }, { RIGHT, 1 }, { LEFT, 2 }, { RIGHT, 3 }, { vec(300, 500), 4 } } do
    click(t, step[1])
    t:equal(match.current, step[2])
  end
end)

test("a click is charged at its own moment", function(t)
  t:coin("match", { time = 60000 })
  tap(t, "end_turn")
  t:point(LEFT)
  t:stall(2000)
  t:press("club_click", 700)
  t:step()
  t:equal(t:all("face")[2].charged, 700)
end)

test("the buttons pause at a click, but must be held for a rematch or to leave", function(t)
  t:coin("match", { time = 60000 })
  tap(t, "end_turn")
  click(t, "PAUSE")
  click(t, "REMATCH")
  t:ok(t:one("arbiter").match.paused and t:shows("HOLD"))
  t:hold("club_click")
  t:seconds(1.1)
  t:release("club_click")
  t:ok(t:shows("READY"))
  click(t, "SET-UP")
  t:hold("club_click")
  t:seconds(1.1)
  t:equal(t:count("setup"), 1)
end)
