local Bot = require "tests.support.bot"
local Stage = require "tests.support.stage"

local LONGEST_GAME = 6 * 60 * 60

---Plays from the attract screen to the end, checking the limits in every cycle. After `waves` it gets reckless.
local function play(t, seed, start, waves)
  t:seed(seed)
  t:coin("slug")
  Stage.tap(t, start)
  -- Only the first seed has its rocks shaded, to save time.
  if seed > 1 then
    t:one("star_field").sky_sun = nil
  end
  local cycles, wave_maker = 0, t:one("wave_maker")
  while t:count("game_over") == 0 do
    Bot.step(t, wave_maker.wave > waves and Bot.charge or Bot.decide)
    cycles = cycles + 1
    assert(cycles < LONGEST_GAME, "the game does not end")
    assert(Stage.missiles(t, "ship") <= 4, "the ship has a fifth missile")
    assert(Stage.missiles(t, "saucer") <= 2, "the saucer has a third missile")
    assert(t.fleets:count() < 200, "flyers pile up")
  end
end

---With nothing new coming, only the flyers that the coin brought may stay.
local function expect_no_leftovers(t)
  for _, kind in ipairs({ "wave_maker", "saucer_maker", "asteroid", "saucer" }) do
    Stage.clear(t, kind)
  end
  t:seconds(2.1)
  t:equal(t:count(), t:count("score_keeper") + 3, "keepers, stars, thumper and attract screen")
end

for seed, waves in ipairs({ 3, 1, 1, 1, 1, 1, 1, 1 }) do
  test(("the bot plays a whole game past wave %d on seed %d"):format(waves, seed), function(t)
    play(t, seed, "start", waves)
    local score = t:one("score_keeper").score
    t:ok(score > 1500 * waves, "it scores")
    t:ok(t:one("wave_maker").wave > waves, "it clears waves")
    expect_no_leftovers(t)
    t:equal(store.get("high_scores")[1].score, score)
  end)
end

for seed, start in ipairs({ "start_two", "start_blitz" }) do
  test(("the bot plays both sides of %s on seed %d"):format(start, seed), function(t)
    play(t, seed, start, 1)
    for _, keeper in ipairs(t:all("score_keeper")) do
      t:ok(keeper.score > 0)
    end
    expect_no_leftovers(t)
    t:equal(#store.get(start == "start_two" and "high_scores_two_player" or "high_scores_blitz"), 2)
  end)
end
