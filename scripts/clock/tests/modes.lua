local Match = require("lib.clock").Match

local function started(options)
  local match = Match.new(options)
  match:start(0)
  return match
end

local function shown(match, now)
  local times = {}
  for player = 1, match.players do
    times[player] = match:remaining(player, now)
  end
  return times
end

test("plain time runs down on the player's own turns", function(t)
  local match = started { players = 2, mode = "plain", time = 300000 }
  t:equal(shown(match, 4000), { 296000, 300000 })
  match:end_turn(7250)
  match:end_turn(10000)
  t:equal(shown(match, 11000), { 291750, 297250 })
end)

test("fischer adds the increment after each move, not before", function(t)
  local match = started { players = 2, mode = "fischer", time = 120000, increment = 10000 }
  t:equal(shown(match, 3000), { 117000, 120000 })
  match:end_turn(3000)
  t:equal(shown(match, 3000), { 127000, 120000 })
  match:end_turn(28000)
  t:equal(shown(match, 28000), { 127000, 105000 })
end)

test("delay makes the first part of a turn free, and saves none of it up", function(t)
  local match = started { players = 2, mode = "delay", time = 60000, increment = 5000 }
  t:equal(shown(match, 5000), { 60000, 60000 })
  t:equal(shown(match, 5001), { 59999, 60000 })
  match:end_turn(8000)
  match:end_turn(9000)
  t:equal(shown(match, 14000), { 57000, 60000 })
  t:equal({ match:flagged(1, 70999), match:flagged(1, 71000) }, { false, true })
end)

test("a delay with no main time flags only when the delay is over", function(t)
  local match = started { mode = "delay", time = 0, increment = 5000 }
  t:equal({ match:flagged(1, 4999), match:flagged(1, 5000), match:flagged(2, 5000) }, { false, true, false })
end)

test("board time is reset after each move", function(t)
  local match = started { players = 3, mode = "board", time = 120000 }
  t:equal(shown(match, 100000), { 20000, 120000, 120000 })
  match:end_turn(100000)
  t:equal(shown(match, 130000), { 120000, 90000, 120000 })
end)

test("an hourglass pours one player's time into the other's as it runs", function(t)
  local match = started { players = 2, mode = "hourglass", time = 60000 }
  t:equal(shown(match, 15000), { 45000, 75000 })
  match:end_turn(20000)
  t:equal(shown(match, 25000), { 45000, 75000 })
  t:equal({ match:flagged(2, 99999), match:flagged(2, 100000) }, { false, true })
end)

test("an hourglass of three pours to the next player, and one alone just runs out", function(t)
  local match = started { players = 3, mode = "hourglass", time = 60000 }
  match:end_turn(10000)
  t:equal(shown(match, 14000), { 50000, 66000, 64000 })
  t:equal(shown(started { players = 1, mode = "hourglass", time = 60000 }, 14000), { 46000 })
end)

test("byo-yomi spends the main time, then keeps a period that is not used up", function(t)
  local match = started { players = 1, mode = "byoyomi", time = 60000, increment = 30000, periods = 3 }
  t:equal({ match:remaining(1, 59000), match:periods_left(1, 59000) }, { 1000, 3, false })
  t:equal({ match:remaining(1, 70000), match:periods_left(1, 70000) }, { 20000, 3, true })
  match:end_turn(89999)
  t:equal({ match:remaining(1, 89999), match:periods_left(1, 89999) }, { 30000, 3, true })
end)

test("byo-yomi loses each period that runs out, and the flag with the last", function(t)
  local match = started { players = 1, mode = "byoyomi", time = 0, increment = 30000, periods = 3 }
  t:equal({ match:remaining(1, 65000), match:periods_left(1, 65000) }, { 25000, 1, true })
  match:end_turn(65000)
  t:equal({ match:remaining(1, 94999), match:flagged(1, 94999) }, { 1, false })
  t:equal({ match:remaining(1, 95000), match:flagged(1, 95000) }, { 0, true })
  match:end_turn(102000)
  t:equal({ match:remaining(1, 103000), match:periods_left(1, 103000) }, { -8000, 0, true })
end)

test("time goes on below zero, and an increment raises no fallen flag", function(t)
  local match = started { mode = "fischer", time = 5000, increment = 10000 }
  t:equal({ match:flagged(1, 4999), match:flagged(1, 5000) }, { false, true })
  t:equal(match:remaining(1, 12000), -7000)
  match:end_turn(12000)
  t:equal({ match:remaining(1, 13000), match:flagged(1, 13000), match:flagged(2, 13000) }, { 3000, true, false })
end)

test("switching away and back renews no delay, board time or period", function(t)
  for mode, expected in pairs { delay = 7000, board = 2000, byoyomi = 2000, fischer = 2000 } do
    local match = started { mode = mode, time = 10000, increment = 5000, periods = 2 }
    match:switch(4000)
    match:switch(5000)
    t:equal(match:remaining(1, 9000), expected, mode)
  end
end)
