local Scores = require "lib.scores"
local Stage = require "tests.support.stage"

local function fill_table()
  for place = 1, 10 do
    Scores.add(place * 100, "OLD")
  end
end

local function end_game(t, ...)
  for player, score in ipairs({ ... }) do
    t:add("score_keeper", { player = player, score = score })
  end
  t:add("game_over")
  t:step()
end

local function type_in(t, text)
  t:type(text)
  t:step()
end

test("the table keeps the ten best, with a tie below the older score", function(t)
  fill_table()
  t:equal({ Scores.rank(1001), Scores.rank(1000), Scores.rank(101) }, { 1, 2, 10 })
  t:equal(Scores.add(100, "LOW"), nil)
  t:equal(Scores.add(500, "NEW"), 7)
  local rows = store.get("high_scores")
  t:equal({ #rows, rows[6].name, rows[7], rows[10].score }, { 10, "OLD", { score = 500, name = "NEW" }, 200 })
end)

test("reading sorts and trims the table, and leaves out junk", function(t)
  local saved = { "x", true, { name = "NIL" }, { score = "9" }, { score = -5 }, { score = 1e300 }, vec(1, 2) }
  table.insert(saved, { score = 70.5, name = "A\nLONG NAME" })
  table.insert(saved, { score = 90, name = {} })
  for score = 1, 12 do
    table.insert(saved, { score = score, name = "é" })
  end
  store.set("high_scores", saved)
  local rows = Scores.read()
  t:equal({ rows[1], rows[2] }, { { score = 90, name = "---" }, { score = 70, name = "ALO" } })
  t:equal({ #rows, rows[10] }, { 10, { score = 5, name = "---" } })
end)

test("a store that holds no table at all is replaced by the next score", function(t)
  for _, junk in ipairs({ "junk", 7, true, { a = { b = 1 } } }) do
    Stage.clear(t)
    store.set("high_scores", junk)
    end_game(t, 40)
    t:equal(store.get("high_scores"), { { score = 40, name = "---" } })
  end
end)

test("initials can be typed and corrected, and the key that ends them starts no game", function(t)
  end_game(t, 1500)
  t:ok(t:shows("ENTER YOUR INITIALS"))
  type_in(t, "a!éx")
  Stage.tap(t, "erase")
  type_in(t, "daz")
  Stage.tap(t, "start")
  t:step()
  t:equal(store.get("high_scores"), { { score = 1500, name = "ADA" } })
  t:ok(t:shows("ADA") and t:shows("HIGH SCORES"))
  Stage.tap(t, "start")
  t:equal(t:count("game_over"), 0)
end)

test("a letter key that also turns the ship only types, however long it is held", function(t)
  end_game(t, 1500)
  t:seconds(1.1)
  t:hold("right")
  type_in(t, "d")
  t:seconds(1)
  Stage.tap(t, "start")
  t:equal(Scores.read()[1].name, "D")
end)

test("initials can be dialled with a pad, whose fire button is also start", function(t)
  end_game(t, 1500)
  t:seconds(1.1)
  for _, action in ipairs({ "right", "right", "right", "fire", "left", "fire", "fire" }) do
    if action == "fire" then
      t:press("start")
    end
    Stage.tap(t, action)
  end
  t:equal({ Scores.read()[1].name, t:count("game_over") }, { "C9A", 1 })
end)

test("holding a direction runs through the alphabet", function(t)
  end_game(t, 1500)
  t:seconds(1.1)
  t:hold("right")
  t:seconds(1)
  Stage.tap(t, "start")
  t:equal(Scores.read()[1].name, "I")
end)

test("each player who earns a place enters initials, the winner first", function(t)
  fill_table()
  end_game(t, 250, 950, 50)
  t:ok(t:shows("PLAYER 2 WINS"))
  for _, turn in ipairs({ { "PLAYER 2:", "two" }, { "PLAYER 1:", "one" } }) do
    t:ok(t:shows(turn[1]))
    type_in(t, turn[2])
    Stage.tap(t, "start")
  end
  t:ok(t:shows("HIGH SCORES"))
  local rows = Scores.read()
  t:equal({ rows[2], rows[10] }, { { score = 950, name = "TWO" }, { score = 250, name = "ONE" } })
end)

test("a score that earns no place asks for nothing", function(t)
  fill_table()
  end_game(t, 100)
  t:ok(t:shows("GAME OVER") and not t:shows("INITIALS"))
end)

test("nothing is entered for no points", function(t)
  end_game(t, 0)
  t:equal(store.get("high_scores"), nil)
end)

test("a rewound game enters no score, and says why", function(t)
  t:mark_rewound()
  end_game(t, 1500)
  t:ok(t:shows("REWOUND") and not t:shows("INITIALS"))
  t:equal(store.get("high_scores"), nil)
end)

test("each coin's score goes in its own table, and the classic game keeps the standard one", function(t)
  Scores.add(9000, "ZED")
  for index, coin in ipairs { "quarter", "deluxe", "co_op", "two_player", "blitz", "no_asteroids" } do
    local maker = Stage.quiet_game(t, coin)
    t:all("score_keeper")[1].score = index * 111
    maker.ships, maker.briefing_left = {}, 0
    Stage.await(t, "game_over")
    t:step()
    type_in(t, "new")
    Stage.tap(t, "start")
    t:ok(t:shows("NEW") and t:shows("ZED") == (coin == "quarter"), coin)
    local rows = store.get(coin == "quarter" and "high_scores" or "high_scores_" .. coin)
    t:equal(rows[#rows], { score = index * 111, name = "NEW" }, coin)
  end
end)

test("the title shows the table and the keys of the coin that its menu is on", function(t)
  Scores.add(100, "ONE")
  Scores.add(200, "TWO", "deluxe")
  t:coin("slug")
  t:step()
  t:ok(t:shows("CLASSIC HIGH SCORES") and t:shows("HYPERSPACE") and not t:shows("TWO  "))
  Stage.tap(t, "hyperspace")
  t:ok(t:shows("DELUXE HIGH SCORES") and t:shows("TWO  ") and t:shows("SHIELD (HOLD)"))
end)

test("the right Shift key, with which the second player fires, takes no letter", function(t)
  end_game(t, 1500)
  t:seconds(2)
  Stage.tap(t, "2:fire")
  type_in(t, "ADA")
  Stage.tap(t, "start")
  t:equal(store.get("high_scores")[1].name, "ADA")
end)
