-- One line for each game. `--filter newcomer` picks one style of play, and `--filter "seed 2"` one seed.
local bot = require "tests.support.bot"

local SEEDS, MOST_SECONDS = 3, 600

for seed = 1, SEEDS do
  for name, style in pairs(bot.styles) do
    test(("%s, seed %d"):format(name, seed), function(t)
      t:seed(seed)
      t:coin("play")
      local keeper, maker, nerve = t:one("score_keeper"), t:one("wave_maker"), t:one("wild_nerve")
      local looks, multipliers, queens = 0, 0, {}
      local seconds = bot.play(t, style, function(time)
        looks, multipliers = looks + 1, multipliers + nerve:multiplier()
        for _, score in ipairs(t:all("score")) do
          queens[score.id] = score.position and score.points
        end
        return time >= MOST_SECONDS
      end)
      local killed, from_queens = 0, 0
      for _, points in pairs(queens) do
        killed, from_queens = killed + 1, from_queens + points
      end
      local line = "%3.0f s, wave %2d, score %7d, of which %7d from %2d queens, mean multiplier %.1f"
      print(line:format(seconds, maker.wave, keeper.score, from_queens, killed, multipliers / looks))
      t:ok(keeper.score > 0 and seconds < MOST_SECONDS, "the bot should score, and lose in the end")
    end)
  end
end
