-- Two bots think alike, but one reaches the clock sooner. One line for each of the quicker presets.
local choices = require "lib.choices"

local SEEDS, MOVES = 30, 60
local HANDS = { 250, 600 } -- Each player's milliseconds from deciding to pressing.
local SIDES = { "left_side", "right_side" }

---On average a twentieth of what is left, and most of the increment.
local function thought(match, player)
  local usual = match:remaining(player, input.now()) / 20 + 0.8 * match.increment
  return math.floor(usual * 2 * math.random())
end

---Returns who lost on time, if anyone, and the worst gap between the clock's charge and the bots' own stopwatch.
local function play(t, match)
  local used, worst = { 0, 0 }, 0
  while match.moves < 2 * MOVES do
    local player, began = match.current, input.now()
    t:stall(thought(match, player) + HANDS[player])
    t:press(SIDES[player])
    t:step()
    if match.paused then
      return player, worst
    end
    used[player] = used[player] + input.now() - began
    worst = math.max(worst, math.abs(match:charged(player, input.now()) - used[player]))
  end
  return nil, worst
end

for _, preset in ipairs { "1+0", "3+2", "5+0" } do
  test(preset, function(t)
    local lengths, flags = {}, { 0, 0 }
    store.set("setup", { preset = preset, club_stop = true })
    t:equal(choices.control(choices.load()).name, preset)
    for seed = 1, SEEDS do
      t:seed(seed)
      t:coin("match")
      t:press(SIDES[seed % 2 + 1])
      t:step()
      local match = t:one("arbiter").match
      local loser, worst = play(t, match)
      t:equal(worst, 0, "milliseconds between the clock and the stopwatch")
      lengths[seed] = (match:charged(1, input.now()) + match:charged(2, input.now())) / 1000
      if loser then
        flags[loser] = flags[loser] + 1
      end
    end
    table.sort(lengths)
    local line = "%s: median %.0f s; of %d matches the quick hand lost %d on time, and the slow hand %d"
    print(line:format(preset, lengths[SEEDS // 2], SEEDS, flags[1], flags[2]))
  end)
end
