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

test("the other games' presets are in the second row, and each is where the next set-up begins", function(t)
  store.set("setup", { preset = "Custom" })
  for _, expected in ipairs {
    { 2, "board", 120000, 0, 0 },
    { 2, "hourglass", 60000, 0, 0 },
    { 2, "byoyomi", 600000, 30000, 5 },
    { 2, "plain", 300000, 0, 0 },
  } do
    t:coin("setup")
    tap(t, "right")
    t:equal(start(t), expected)
  end
end)

test("a custom mode, time and player count are stepped or typed, and remembered", function(t)
  t:coin("setup")
  tap(t, "down", "down", "right", "down", "right", "right", "down", "right", "down")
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
  tap(t, "down", "down", "down", "down", "down", "down")
  t:hold("right")
  t:seconds(1)
  t:equal(t:one("setup").chosen.custom.seconds, 9)
end)

test("a match with no time is refused, with the reason", function(t)
  t:coin("setup")
  tap(t, "down", "down", "down", "down", "down")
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

test("the chess presets are in the top row, in order", function(t)
  t:coin("setup")
  tap(t, "left", "left")
  t:equal(start(t), { 2, "plain", 60000, 0, 0 })
  for name in ("3+2 5+0 5+3 10+0 2+10 15+0 15+10 60+0 90+30 1+0"):gmatch("%S+") do
    local minutes, increment = name:match("(%d+)%+(%d+)")
    t:coin("setup")
    tap(t, "right")
    t:equal(start(t), { 2, increment ~= "0" and "fischer" or "plain", minutes * 60000, increment * 1000, 0 })
    t:equal(store.get("setup").preset, name)
  end
end)

test("Up and Down go to the card above or below, and passing over one does not choose it", function(t)
  for _, case in ipairs {
    { "Board", "3+2", "up" },
    { "90+30", "Custom", "down" },
    { "1+0", "Board", "down", "end_turn", "down" },
    { "3+2", "3+2", "down", "down" },
    { "3+2", "3+2", "down", "down", "up" },
    { "Hourglass", "Hourglass", "up", "down" },
  } do
    store.set("setup", { preset = case[1] })
    t:coin("setup")
    tap(t, unpack(case, 3))
    start(t)
    t:equal(store.get("setup").preset, case[2], table.concat(case, " "))
  end
end)

test("a save that holds its preset as an index or by another name opens on the same control", function(t)
  local custom = { mode = "delay", hours = 0, minutes = 25, seconds = 0, increment = 7, periods = 5 }
  local names = { "60+0", "15+0", "5+0", "2+10", "Board", "Hourglass", "Byo-yomi", "Custom" }
  names.Long, names.Rapid, names.Blitz, names.Fischer = unpack(names)
  for preset, name in pairs(names) do
    store.set("setup", { preset = preset, players = 3, custom = custom })
    t:coin("setup")
    start(t)
    local saved = store.get("setup")
    t:equal({ saved.preset, saved.players, saved.custom }, { name, 3, custom })
  end
  store.set("setup", { preset = 8, players = 3, custom = custom })
  t:coin("setup")
  t:equal(start(t), { 3, "delay", 1500000, 7000, 0 })
end)

test("names are typed, erased, cut to length, shown on the clocks and remembered", function(t)
  t:coin("setup")
  tap(t, "up")
  type_in(t, " Zoëé")
  tap(t, "take_back", "right")
  type_in(t, "Åsa 2 the Magnificent")
  t:equal(start(t), { 2, "plain", 300000, 0, 0 })
  t:coin("match")
  tap(t, "end_turn")
  local texts = "|" .. table.concat(t:texts(), "|") .. "|"
  t:ok(texts:find("|Zoë|", 1, true) and texts:find("|Åsa 2 the Ma|", 1, true), texts)
end)

test("a name that is junk in the store is no name", function(t)
  store.set("setup", { preset = "Nonsense", club_names = { "\xff", { 1 }, "A\nB" }, players = 3 })
  t:coin("match")
  t:step()
  t:ok(t:shows("PLAYER 1") and t:shows("PLAYER 2") and t:shows("AB"))
end)
