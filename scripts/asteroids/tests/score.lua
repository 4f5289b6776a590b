local Stage = require "tests.support.stage"

local function earn(t, points)
  t:add("score", { points = points })
  t:step()
end

test("a score waits for a keeper, then counts once and leaves", function(t)
  t:add("score", { points = 70 })
  t:step(5)
  t:equal(t:count("score"), 1)
  local keeper = t:add("score_keeper")
  earn(t, 5)
  t:step(5)
  t:equal({ keeper.score, t:count("score") }, { 75, 0 })
  t:ok(t:shows("75"))
end)

test("two keepers with no maker still count a score once", function(t)
  local second, first = t:add("score_keeper", { player = 2 }), t:add("score_keeper", { player = 1 })
  earn(t, 50)
  t:equal({ first.score, second.score }, { 50, 0 })
end)

test("points that are not a number are refused where they are added", function(t)
  for _, points in ipairs({ "many", 0 / 0, math.huge }) do
    t:fails(function()
      t:add("score", { points = points })
    end, "finite number")
  end
end)

test("the keeper draws the spare ships", function(t)
  local maker = Stage.quiet_game(t, "quarter")
  t:step()
  local before = #t:drawn()
  maker:grant(1, 2)
  t:step()
  t:equal(#t:drawn(), before + 2)
end)

test("the keeper grants a ship at every 10,000, once", function(t)
  local maker = Stage.quiet_game(t, "quarter")
  for _, step in ipairs({ { 9990, 4 }, { 10, 5 }, { -500, 5 }, { 500, 5 }, { 20000, 7 } }) do
    earn(t, step[1])
    t:equal(maker:spare(1), step[2])
  end
  t:equal(Stage.heard(t, "extra_ship"), 2)
end)

test("a ship earned in the game's last cycle saves it, whichever is older", function(t)
  for _, order in ipairs({ { "ship_maker", "score_keeper" }, { "score_keeper", "ship_maker" } }) do
    Stage.clear(t)
    t:add(order[1], { ships_per_game = 0 })
    t:add(order[2], { ships_per_game = 0 })
    t:step(179)
    earn(t, 10000)
    t:equal({ t:count("ship"), t:count("game_over") }, { 1, 0 })
  end
end)
