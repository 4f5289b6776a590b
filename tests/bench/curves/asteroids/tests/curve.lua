-- Measures how long games last, for docs/asteroids.md.
local Human = require "tests.support.human"
local Stage = require "tests.support.stage"

local LONGEST = 20 * 60 * 60

---Turns for ever and fires four times a second.
local function spinner()
  local cycle = 0
  return {
    play = function(_, t)
      cycle = cycle + 1
      t:hold("right")
      if cycle % 15 == 0 then
        t:press("fire")
      end
    end,
  }
end

---Plays one game from its coin to the title, and adds what happened to `totals`.
local function play(t, coin, pilots, totals)
  t:coin(coin)
  -- These only draw, and the run is faster without them.
  Stage.clear(t, "star_field")
  Stage.clear(t, "deluxe_impacts")
  local cycles, waited, watched = 0, 0, {}
  while t:count("game_over") == 0 and cycles < LONGEST do
    for _, ship in ipairs(t:all("ship")) do
      if not watched[ship] then
        watched[ship] = true
        local explode = ship.explode
        function ship.explode(self, fleets, cause)
          local was_wrecked = self.wrecked
          explode(self, fleets, cause)
          if self.wrecked and not was_wrecked and t:one("score_keeper").score < 10000 then
            totals.deaths = totals.deaths + 1
            totals.by_saucer = totals.by_saucer + (cause and (cause:is("saucer") or cause.owner == "saucer") and 1 or 0)
          end
        end
      end
    end
    for _, pilot in ipairs(pilots) do
      pilot:play(t)
    end
    t:step()
    Stage.clear(t, "explosion")
    cycles, waited = cycles + 1, t:count("ship") == 0 and waited + 1 or 0
    totals.shipless, totals.longest_wait = totals.shipless + math.min(waited, 1), math.max(totals.longest_wait, waited)
  end
  totals.cycles = totals.cycles + cycles
  table.insert(totals.seconds, cycles // 60)
  table.insert(totals.scores, t:one("score_keeper").score)
  table.insert(totals.waves, t:one("wave_maker").wave)
end

local function quartile(values, which)
  table.sort(values)
  return values[math.ceil(#values * which / 4)]
end

local function measure(coin, skill, seeds)
  test(("%s %s"):format(coin, skill), function(t)
    local totals = { cycles = 0, shipless = 0, longest_wait = 0, deaths = 0, by_saucer = 0 }
    totals.seconds, totals.scores, totals.waves = {}, {}, {}
    for seed = 1, seeds do
      t:seed(seed)
      local pilots = skill == "spinner" and { spinner() }
        or coin == "co_op" and { Human.new(skill, 1), Human.new(skill, 2) }
        or { Human.new(skill) }
      play(t, coin, pilots, totals)
    end
    local in_range = 0
    for _, seconds in ipairs(totals.seconds) do
      in_range = in_range + (seconds >= 120 and seconds <= 300 and 1 or 0)
    end
    print(
      ("median %d s (quartiles %d, %d), %d of %d games in 2-5 min, score %d, wave %d (best %d), "):format(
        quartile(totals.seconds, 2),
        quartile(totals.seconds, 1),
        quartile(totals.seconds, 3),
        in_range,
        seeds,
        quartile(totals.scores, 2),
        quartile(totals.waves, 2),
        quartile(totals.waves, 4)
      )
        .. ("no ship %.1f%%, longest wait %.1f s, saucers caused %d of %d deaths below 10,000 points"):format(
          100 * totals.shipless / totals.cycles,
          totals.longest_wait / 60,
          totals.by_saucer,
          totals.deaths
        )
    )
    t:ok(totals.longest_wait < 4 * 60, "no wait reaches 4 s")
    t:ok(totals.shipless < 0.15 * totals.cycles, "there is a ship for over 85% of the game")
  end)
end

measure("quarter", "spinner", 30)
measure("quarter", "newcomer", 30)
measure("quarter", "practised", 30)
measure("deluxe", "newcomer", 30)
measure("deluxe", "practised", 10)
measure("co_op", "newcomer", 10)
measure("co_op", "practised", 10)
