-- One line for each game. `--filter newcomer` picks one style of play, and `--filter "seed 2"` one seed.
local bot = require "tests.support.bot"

local SEEDS, MOST_SECONDS = 5, 600

for seed = 1, SEEDS do
  for name, style in pairs(bot.styles) do
    test(("%s, seed %d"):format(name, seed), function(t)
      t:seed(seed)
      t:coin("play")
      local keeper, maker, nerve = t:one("score_keeper"), t:one("wave_maker"), t:one("wild_nerve")
      local looks, multipliers = 0, 0
      local seconds = bot.play(t, style, function(time)
        looks, multipliers = looks + 1, multipliers + nerve:multiplier()
        return time >= MOST_SECONDS
      end)
      local line = "%3.0f s, wave %2d, score %7d, mean multiplier %.1f"
      print(line:format(seconds, maker.wave, keeper.score, multipliers / looks))
      t:ok(keeper.score > 0 and seconds < MOST_SECONDS, "the bot should score, and lose in the end")
    end)
  end
end
