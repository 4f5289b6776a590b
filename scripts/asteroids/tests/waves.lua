local Stage = require "tests.support.stage"

test("2 s after the last asteroid come 4, 6, 8, 10, 11 and 11 large ones, at the edges", function(t)
  t:add("wave_maker")
  for _, count in ipairs({ 4, 6, 8, 10, 11, 11 }) do
    t:equal(Stage.await(t, "asteroid"), 120)
    for _, rock in ipairs(t:all("asteroid")) do
      t:ok(rock.size == "large" and (rock.position.x == 0 or rock.position.y == 0))
    end
    t:seconds(3)
    t:equal(t:count("asteroid"), count)
    Stage.clear(t, "asteroid")
  end
end)

test("no new asteroid is on top of the ship, even in a corner", function(t)
  local ship = Stage.still(t, "ship", { position = vec(1020, 765) })
  t:add("wave_maker", { delay = 0 })
  for _ = 1, 50 do
    t:step()
    t:ok(t:count("asteroid") > 0)
    for _, rock in ipairs(t:all("asteroid")) do
      t:ok(space.distance(rock.position, ship.position) > 200)
      t:remove(rock)
    end
  end
end)

---The notes of the next cycles, and the cycles that led up to each.
local function listen(t, cycles)
  local notes, gaps, gap = {}, {}, 0
  t:sounds()
  for _ = 1, cycles do
    t:step()
    gap = gap + 1
    local note = t:sounds()[1]
    if note then
      notes[#notes + 1], gaps[#gaps + 1], gap = note, gap, 0
    end
  end
  return notes, gaps
end

test("the thumper alternates two notes, a cycle closer every 127, from 30 cycles apart down to 8", function(t)
  t:add("thumper")
  t:add("ship")
  Stage.still(t, "asteroid")
  local notes, gaps = listen(t, 3200)
  local cycle = 0
  for index, note in ipairs(notes) do
    t:equal(note, index % 2 == 1 and "thump_low" or "thump_high")
    t:near(gaps[index], math.max(8, 30 - math.floor(cycle / 127)), cycle % 127 == 0 and 1 or 0)
    cycle = cycle + gaps[index]
  end
  t:equal({ gaps[1], gaps[#gaps] }, { 30, 8 })
end)

for _, missing in ipairs({ "ship", "asteroid" }) do
  test("with no " .. missing .. " the thumper is silent, and then starts slow again", function(t)
    t:add("thumper")
    Stage.still(t, missing)
    t:add(missing == "ship" and "asteroid" or "ship", { position = Stage.centre, velocity = vec(0, 0) })
    t:seconds(10)
    Stage.clear(t, missing)
    t:equal(listen(t, 100), {})
    Stage.still(t, missing)
    t:equal({ listen(t, 60) }, { { "thump_low", "thump_high" }, { 30, 30 } })
  end)
end
