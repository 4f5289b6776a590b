local clock = require "lib.clock"
local Match, format = clock.Match, clock.format

test("no clock runs before the start", function(t)
  local match = Match.new { players = 2, time = 60000 }
  t:equal({ match.current, match.turns, match:remaining(1, 5000), match:running() }, { 1, 0, 60000, false })
  match:start(5000)
  t:equal(match:remaining(1, 6000), 59000)
end)

test("players take turns in a ring, and a whole round is exactly one turn", function(t)
  for players = 1, 10 do
    local match = Match.new { players = players, time = 60000 }
    match:start(0)
    for move = 1, 3 * players do
      match:end_turn(move)
      t:equal(match.current, move % players + 1)
      t:near(match.turns, move / players)
    end
    t:ok(match.turns == 3)
  end
end)

test("a pause stops the clock, is no move and grants no increment", function(t)
  local match = Match.new { mode = "fischer", time = 60000, increment = 5000 }
  match:start(0)
  match:pause(1000)
  t:equal(match:remaining(1, 500000), 59000)
  match:pause(500000)
  t:equal({ match:remaining(1, 502000), match.current, match.turns }, { 57000, 1, 0 })
end)

test("a switch only changes whose clock runs", function(t)
  local match = Match.new { mode = "fischer", time = 60000, increment = 5000 }
  match:start(0)
  match:switch(1000)
  t:equal({ match:remaining(1, 4000), match:remaining(2, 4000), match.turns }, { 59000, 57000, 0 })
end)

test("reading a clock changes nothing, so a press reported late still beats the flag", function(t)
  local match = Match.new { time = 1000 }
  match:start(0)
  t:ok(match:flagged(1, 1010))
  match:end_turn(995)
  t:equal({ match:flagged(1, 1010), match:remaining(1, 1010) }, { false, 5 })
end)

test("a retired player is skipped, and with nobody left no clock runs", function(t)
  local match = Match.new { players = 3, mode = "fischer", time = 60000, increment = 5000 }
  match:start(0)
  match:retire(1, 1000)
  match:end_turn(2000)
  match:end_turn(3000)
  t:equal({ match.current, match:playing(), match:remaining(1, 3000) }, { 2, { 2, 3 }, 59000 })
  match:retire(3, 3000)
  match:retire(2, 4000)
  match:end_turn(9000)
  t:equal({ match:running(), match:charged(2, 9000), match.moves }, { false, 2000, 2 })
end)

test("an adjustment gives or takes time without charging any", function(t)
  local match = Match.new { time = 60000 }
  match:start(0)
  match:adjust(2, 120000, 1000)
  match:adjust(1, -9000, 1000)
  t:equal({ match:remaining(1, 2000), match:remaining(2, 2000), match:charged(1, 2000) }, { 49000, 180000, 2000 })
end)

test("a copy goes its own way", function(t)
  local match = Match.new { time = 60000 }
  match:start(0)
  local copy = match:copy()
  match:end_turn(1000)
  t:equal({ copy:remaining(1, 5000), match:remaining(1, 5000) }, { 55000, 59000 })
end)

test("format shows minutes, hours, days, time below zero and fractions", function(t)
  t:equal({ format(300000), format(0), format(3599999), format(3723000) }, { "05:00", "00:00", "59:59", "1:02:03" })
  t:equal({ format(86399000), format(90000000) }, { "23:59:59", "1d 01:00:00" })
  t:equal({ format(-7000), format(-7999), format(-90000000) }, { "-00:07", "-00:07", "-1d 01:00:00" })
  t:equal({ format(9250, true), format(9299, 1), format(-5, true) }, { "00:09.250", "00:09.2", "-00:00.005" })
end)

test("a clock's text is built again only when it changes", function(t)
  local text = require "lib.clock.text"
  local built = 0
  text.format = function(...)
    built = built + 1
    return format(...)
  end
  local match = Match.new { time = 2000 }
  match:start(0)
  for now = 1, 3999 do
    t:equal(match:text(1, now), format(2000 - now))
  end
  t:equal(built, 4, "00:01, 00:00, -00:00 and -00:01")
  t:equal(match:text(1, 3999, true), "-00:01.999")
end)

test("a bad option gets an error that names it", function(t)
  for message, options in pairs {
    ["players must be a whole number, 1 or more, got 0"] = { players = 0, time = 1000 },
    ['players must be a whole number, 1 or more, got "2"'] = { players = "2", time = 1000 },
    ["time must be a whole number, 0 or more, got -1"] = { time = -1 },
    ["time must be a whole number, 0 or more, got 0.5"] = { time = 0.5 },
    ["time must be a whole number, 0 or more, got nil"] = {},
    ["increment must be a whole number, 0 or more, got -5"] = { time = 1000, increment = -5 },
    ['mode must be plain, fischer, delay, board, hourglass or byoyomi, got "fisher"'] = { time = 1, mode = "fisher" },
    ["increment must be a whole number, 1 or more"] = { time = 1000, mode = "byoyomi", periods = 3 },
    ["periods must be a whole number, 1 or more, got 0"] = { time = 1, mode = "byoyomi", increment = 1, periods = 0 },
    ['got "incremnt"'] = { time = 1000, incremnt = 5 },
    ["Match.new must be a table"] = 5,
  } do
    t:fails(function()
      Match.new(options)
    end, message)
  end
end)

test("time that runs backwards is an error, and changes nothing", function(t)
  local match = Match.new { time = 60000 }
  match:start(5000)
  for _, action in ipairs { "start", "pause", "end_turn", "switch" } do
    t:fails(function()
      match[action](match, 4999)
    end, "time runs backwards: now is 4999, but the last action was at 5000")
  end
  t:fails(function()
    match:remaining(1, 4999)
  end, "time runs backwards")
  t:equal({ match.current, match:remaining(1, 6000) }, { 1, 59000 })
end)

test("an unknown player, a missing time and a turn before the start are errors", function(t)
  local match = Match.new { time = 60000 }
  t:fails(function()
    match:remaining(3, 0)
  end, "player must be a whole number from 1 to 2, got 3")
  t:fails(function()
    match:start()
  end, "now must be a whole number, got nil")
  t:fails(function()
    match:end_turn(0)
  end, "call start first")
  t:fails(function()
    format(0 / 0)
  end, "ms must be a whole number")
end)

test("for any order of turns, switches and pauses, the time charged is the unpaused time that passed", function(t)
  local modes = { "plain", "fischer", "delay", "board", "hourglass", "byoyomi" }
  for seed = 1, 180 do
    t:seed(seed)
    local mode, players = modes[seed % #modes + 1], math.random(5)
    local time, increment = math.random(0, 60000), math.random(8000)
    local match = Match.new { players = players, mode = mode, time = time, increment = increment, periods = 3 }
    local now, current, paused = math.random(0, 10000), 1, false
    local owed, moves, fallen = {}, {}, {}
    for player = 1, players do
      owed[player], moves[player] = 0, 0
    end
    match:start(now)
    for _ = 1, 50 do
      local wait = math.random(0, 3) * math.random(0, 3000)
      now, owed[current] = now + wait, owed[current] + (paused and 0 or wait)
      local action = ({ "end_turn", "end_turn", "switch", "pause" })[math.random(4)]
      match[action](match, now)
      if action == "pause" then
        paused = not paused
      else
        moves[current] = moves[current] + (action == "end_turn" and 1 or 0)
        current = current % players + 1
      end
      for player = 1, players do
        local poured = players > 1 and owed[(player - 2) % players + 1] or 0
        local gained = ({ plain = 0, fischer = moves[player] * increment, hourglass = poured })[mode]
        local remaining, flagged = match:remaining(player, now), match:flagged(player, now)
        t:equal(match:charged(player, now), owed[player], "seed " .. seed)
        t:ok(math.type(remaining) == "integer" and (not gained or remaining == time - owed[player] + gained), mode)
        t:ok(flagged or not fallen[player] and remaining >= 0, "the flag, seed " .. seed)
        fallen[player] = flagged
      end
    end
  end
end)
