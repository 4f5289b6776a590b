local Scores = require "lib.scores"
local Stage = require "tests.support.stage"

local function lose_every_cannon(t)
  local lost = 0
  t:step_until(function()
    for _, cannon in ipairs(t:all("cannon")) do
      cannon:explode(t.fleets)
      lost = lost + 1
    end
    return t:count("game_over") > 0
  end)
  t:step()
  return lost
end

test("there are three cannons, and one more, once, at 1,500", function(t)
  for score, cannons in pairs { [1490] = 3, [1500] = 4, [9000] = 4 } do
    Stage.game_without(t, "bomber")
    t:add("score", { points = score })
    t:equal(lose_every_cannon(t), cannons)
  end
end)

test("a high score takes initials, shows on the title, and the next game starts afresh", function(t)
  Stage.game_without(t, "bomber")
  t:add("score", { points = 740 })
  lose_every_cannon(t)
  t:ok(t:shows("GAME OVER") and t:shows("ENTER YOUR INITIALS"))
  t:type("ada")
  t:step()
  t:press("start")
  t:step(2)
  t:equal(Scores.read(), { { score = 740, name = "ADA" } })
  t:ok(t:shows("ADA") and t:shows("PRESS ENTER TO PLAY"))
  t:press("start")
  t:step(2)
  t:equal({ t:count("title"), t:one("cannon").kind, t:one("score_keeper").score }, { 0, "cannon", 0 })
end)

test("an unranked game enters no score, says so, and goes back to the title", function(t)
  Stage.game_without(t, "bomber")
  t:mark_rewound()
  t:add("score", { points = 740 })
  lose_every_cannon(t)
  t:ok(t:shows("no high score") and #Scores.read() == 0)
  Stage.await(t, "title", 4 * 60 + 1)
end)

test("the attract mode plays itself in silence, enters no score, and starts again", function(t)
  t:coin("title")
  t:seconds(15)
  t:ok(t:one("score_keeper").score > 50)
  lose_every_cannon(t)
  t:equal(t:sounds(), {})
  t:seconds(4.1)
  t:equal({ t:count("title"), t:count("game_over"), t:count("invader") }, { 1, 0, 55 })
  t:equal({ store.get("high_scores"), store.get("last_score") }, {})
end)

for seed = 1, 3 do
  test("a bot clears a wave on seed " .. seed, function(t)
    t:seed(seed)
    Stage.game_without(t)
    local play = Stage.bot(t, "practised")
    t:step_until(function()
      play()
      assert(t:count("game_over") == 0, "the game ended first")
      return t:one("wave_maker").wave == 2
    end, 180 * 60)
    t:ok(t:one("score_keeper").score >= 990)
  end)
end

test("every kind works alone, with no fields", function(t)
  local kinds = [[aimed_bomb backdrop bomb bomber bumper cannon cannon_maker caption debris demo_cannon game_over ground
    invader march panels saucer saucer_maker score score_board score_keeper shield shot title wave_maker wreck]]
  for kind in kinds:gmatch("%S+") do
    for _, flyer in ipairs(t:all()) do
      t:remove(flyer)
    end
    t:equal(t:add(kind).kind, kind)
    t:seconds(3)
  end
end)

test("a click on the title starts a game", function(t)
  t:coin("title")
  t:press("click")
  t:step(2)
  t:equal({ t:count("title"), t:count("score_keeper") }, { 0, 1 })
end)
