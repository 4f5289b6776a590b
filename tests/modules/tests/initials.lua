local Scores = require "lib.scores"

local function ask(t)
  local entry = Scores.enter(900, { previous = "left", next = "right", accept = "fire", finish = "start" })
  t:add("puppet", {
    update = function(dt)
      entry:tick(dt)
    end,
    paint = function(screen)
      entry:draw_screen(screen, vec(512, 200), { who = "PLAYER 2" })
    end,
  })
  return entry
end

test("the screen gives the score, the rank and the keys", function(t)
  ask(t)
  t:step()
  t:ok(t:shows("PLAYER 2: 900 POINTS, RANK 1") and t:shows("press NUM ENTER") and t:shows("LEFT/RIGHT, then SPACE"))
end)

test("a player who is still firing and steering enters nothing, even with keys that type or finish", function(t)
  local entry = ask(t)
  for shot = 1, 20 do
    t:press("fire")
    t:press("start")
    t:type("j")
    t:step(5 + shot)
    t:press("left")
    t:type("a")
    t:step(5)
  end
  t:equal({ entry.done, entry.letters }, { false, {} })
end)

test("steering with W and S just after the end types nothing", function(t)
  local entry = ask(t)
  for _, key in ipairs { { "w", "up" }, { "s", "down" }, { "w", "up" }, { " ", "fire" } } do
    t:type(key[1])
    t:press(key[2])
    t:step(20)
  end
  t:equal({ entry.done, entry.letters }, { false, {} })
end)

test("the hint offers no letter key, since that would type", function(t)
  local entry = ask(t)
  entry.actions.previous = "back"
  t:step()
  t:ok(t:shows("with PAGE UP/RIGHT"))
  entry.actions.next = "forward"
  t:step()
  t:ok(t:shows("press NUM ENTER.") and not t:shows("choose"))
end)

test("a letter key held from the game does not type as it repeats", function(t)
  t:hold("left")
  t:step()
  local entry = ask(t)
  for _ = 1, 60 do
    t:type("a")
    t:step(2)
  end
  t:equal(entry.letters, {})
end)

local function tap(t, ...)
  for _, action in ipairs { ... } do
    t:press(action)
    t:step(10)
  end
end

test("a last turn and then fire, however slowly it is tapped, enter nothing", function(t)
  local entry = ask(t)
  tap(t, "left", "fire", "fire", "fire")
  t:ok(t:shows("Let go"))
  for _ = 1, 4 do
    t:seconds(2)
    tap(t, "fire")
  end
  t:equal({ entry.done, entry.letters }, { false, {} })
end)

test("after a pause the letters can be dialled, each from A", function(t)
  ask(t)
  t:seconds(1.1)
  tap(t, "left", "fire", "left", "fire", "right", "fire")
  t:equal(Scores.read(), { { score = 900, name = "A9B" } })
end)

test("a letter that is bound to fire types, and then confirms", function(t)
  local entry = ask(t)
  entry.actions.accept, entry.actions.finish = "forward", nil
  t:seconds(1.1)
  t:ok(t:shows("three letters and press E") and not t:shows("NO KEY"))
  for _ = 1, 4 do
    t:equal(entry.done, false)
    t:type("e")
    tap(t, "forward")
  end
  t:equal(Scores.read(), { { score = 900, name = "EEE" } })
end)

test("with no key to confirm them, three letters confirm themselves", function(t)
  t:edit("game.lua", 'forward = { "e" }', "forward = {}")
  local entry = ask(t)
  entry.actions.accept, entry.actions.finish = "forward", nil
  t:type("ada")
  t:step()
  t:ok(t:shows("Type three letters.") and not entry.done)
  t:seconds(2)
  t:equal(Scores.read(), { { score = 900, name = "ADA" } })
end)

test("each mode has its own table, and its own ranks", function(t)
  Scores.add(500, "ONE")
  local entry = Scores.enter(200, nil, "hard")
  entry.letters = { "T", "W", "O" }
  entry:finish()
  t:equal({ entry.rank, Scores.rank(300), Scores.rank(300, "hard") }, { 1, 2, 1 })
  t:equal(store.get("high_scores_hard"), { { score = 200, name = "TWO" } })
  t:equal(Scores.read(), { { score = 500, name = "ONE" } })
  t:fails(function()
    Scores.read(2)
  end, "the mode of a score")
end)

test("every game's end is noted for the host, with the best of its scores, placed or not", function(t)
  t:mark_rewound()
  t:step(6)
  Scores.add(70)
  Scores.add(20)
  t:equal(store.get("last_score"), { score = 70, at = 100 })
  t:step(6)
  Scores.add(0)
  t:equal({ store.get("last_score"), Scores.read() }, { { score = 0, at = 200 }, {} })
end)
