local tap = require "tests.support.tap"

local function type_in(t, text)
  t:type(text)
  t:step()
end

local function start(t)
  tap(t, "start")
  t:step()
  local match = t:one("arbiter").match
  return { match.players, match.mode, match.time, match.increment, match.periods }
end

test("a fresh set-up screen leads to five minutes for two", function(t)
  t:coin("setup")
  t:equal(start(t), { 2, "plain", 300000, 0, 0 })
end)

test("each preset starts its match, and is where the next set-up begins", function(t)
  for _, expected in ipairs {
    { 2, "fischer", 120000, 10000, 0 },
    { 2, "board", 120000, 0, 0 },
    { 2, "hourglass", 60000, 0, 0 },
    { 2, "byoyomi", 600000, 30000, 5 },
    { 2, "plain", 300000, 0, 0 },
    { 2, "plain", 3600000, 0, 0 },
    { 2, "plain", 900000, 0, 0 },
  } do
    t:coin("setup")
    tap(t, "right")
    t:equal(start(t), expected)
  end
end)

test("a custom mode, time and player count are stepped or typed, and remembered", function(t)
  t:coin("setup")
  tap(t, "down", "right", "down", "right", "right", "down", "right", "down")
  type_in(t, "30")
  tap(t, "down", "left", "down")
  type_in(t, "1x2")
  local expected = { 3, "delay", 5459000, 12000, 0 }
  t:equal(start(t), expected)
  t:coin("setup")
  t:equal(start(t), expected)
end)

test("a held key repeats", function(t)
  t:coin("setup")
  tap(t, "up")
  t:hold("right")
  t:seconds(1)
  t:equal(t:one("setup").chosen.custom.seconds, 10)
end)

test("a match with no time is refused, with the reason", function(t)
  t:coin("setup")
  tap(t, "up", "up")
  type_in(t, "0")
  tap(t, "start", "start")
  t:ok(t:count("arbiter") == 0 and t:shows("needs some time"))
end)

test("junk in the store falls back to the defaults, field by field", function(t)
  for _, junk in ipairs {
    "text",
    7,
    vec(1, 2),
    { preset = 99, players = 0, custom = true },
    { preset = 8, players = 2.5, custom = { mode = {}, minutes = -1, hours = "1", seconds = 1e300 } },
  } do
    store.set("setup", junk)
    t:coin("setup")
    t:equal(start(t), { 2, "plain", 300000, 0, 0 })
  end
  store.set("setup", { preset = 8, players = 3.0, custom = { mode = "fischer", minutes = 7, increment = 0 } })
  t:coin("setup")
  t:equal(start(t), { 3, "fischer", 420000, 5000, 0 })
end)
