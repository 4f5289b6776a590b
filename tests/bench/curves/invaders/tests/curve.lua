-- Measures how long games last, for docs/invaders.md.
local Stage = require "tests.support.stage"

local SEEDS, LONGEST = 12, 20 * 60 * 60

local function quartile(values, which)
  table.sort(values)
  return values[math.ceil(#values * which / 4)]
end

for _, skill in ipairs { "newcomer", "practised" } do
  test(skill, function(t)
    local seconds, scores, waves, in_range, landings = {}, {}, {}, 0, 0
    for seed = 1, SEEDS do
      t:seed(seed)
      -- These only draw, and the run is faster without them.
      Stage.game_without(t, "score_board", "panels")
      local play = Stage.bot(t, skill)
      local cycles = t:step_until(function()
        play()
        return t:count("game_over") > 0
      end, LONGEST)
      seconds[seed], scores[seed], waves[seed] = cycles // 60, t:one("score_keeper").score, t:one("wave_maker").wave
      in_range = in_range + (seconds[seed] >= 120 and seconds[seed] <= 300 and 1 or 0)
      landings = landings + (t:one("ground").invaded and 1 or 0)
    end
    local report = "median %d s (quartiles %d, %d), %d of %d games in 2-5 min, score %d, wave %d (best %d), %d landings"
    local low, middle, high = quartile(seconds, 1), quartile(seconds, 2), quartile(seconds, 3)
    local score, wave, best_wave = quartile(scores, 2), quartile(waves, 2), quartile(waves, 4)
    print(report:format(middle, low, high, in_range, SEEDS, score, wave, best_wave, landings))
    t:ok(wave >= 2, "most games clear a wave")
  end)
end
