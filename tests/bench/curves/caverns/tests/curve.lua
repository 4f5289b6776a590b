-- One line for each style of play, over the same seeds. `--filter runner` picks one.
local bot = require "tests.support.bot"

local SEEDS = 30
-- These only show the game, and take a good part of its time.
local SCENERY = { "backdrop", "map", "hud", "coach", "compass", "ambience", "music" }

local function play(t, style, seed)
  t:seed(seed)
  t:coin("descend")
  local seconds = 0
  local expedition
  repeat
    for _, kind in ipairs(SCENERY) do
      t:remove(t:one(kind))
    end
    expedition = t:one("expedition")
    bot.play(t, style)
    seconds = seconds + expedition.time
  until t:one("expedition") == expedition
  local ending = t.fleets:first("ending")
  return {
    seconds = seconds,
    score = expedition.score,
    depth = expedition.depth,
    won = ending and ending.won and 1 or 0,
    unfinished = ending and 0 or 1,
    last_cavern = expedition.depth == 5 and 1 or 0,
    usual_length = seconds >= 120 and seconds <= 300 and 1 or 0,
  }
end

local function sum(games, field)
  local total = 0
  for _, game in ipairs(games) do
    total = total + game[field]
  end
  return total
end

local function median(games, field)
  table.sort(games, function(a, b)
    return a[field] < b[field]
  end)
  return (games[(#games + 1) // 2][field] + games[#games // 2 + 1][field]) / 2
end

for name, style in pairs(bot.styles) do
  test(name, function(t)
    local games = {}
    for seed = 1, SEEDS do
      games[seed] = play(t, style, seed)
    end
    print(
      ("%s: %d games, %d won, %d reached the last cavern"):format(
        name,
        SEEDS,
        sum(games, "won"),
        sum(games, "last_cavern")
      )
    )
    print(("  median depth %.1f, score %.0f"):format(median(games, "depth"), median(games, "score")))
    print(
      ("  median length %.0f s; %d lasted 2 to 5 minutes"):format(median(games, "seconds"), sum(games, "usual_length"))
    )
    t:equal(sum(games, "unfinished"), 0, "games in which the bot was stuck")
  end)
end
