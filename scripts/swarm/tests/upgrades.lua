local upgrades = require "lib.upgrades"

local function clear_wave(t)
  local ship = t:add("ship")
  t:add("wave_maker")
  t:step_until(function()
    return t:count("queen") > 0
  end)
  t:step()
  for _, queen in ipairs(t:all("queen")) do
    t:remove(queen)
  end
  t:seconds(1)
  return ship
end

---Flies a new ship into the upgrade of that name.
local function upgraded_ship(t, name)
  local ship = t:add("ship", { position = vec(100, 100), angle = 0 })
  for choice, upgrade in ipairs(upgrades) do
    if upgrade.name == name then
      t:add("upgrade", { choice = choice, position = vec(400, 400) })
    end
  end
  t:seconds(1)
  ship.position = vec(400, 400)
  t:step()
  return ship
end

test("a cleared wave offers three different upgrades, and the next waits until one is taken", function(t)
  local ship = clear_wave(t)
  t:seconds(5)
  local a, b, c = unpack(t:all("upgrade"))
  t:ok(a.choice ~= b.choice and b.choice ~= c.choice and a.choice ~= c.choice)
  t:ok(t:shows("WAVE 1 CLEARED") and t:shows(upgrades[a.choice].effect) and t:count("queen") == 0)
  ship.position = a.position
  t:seconds(3.1)
  t:equal({ t:count("upgrade"), t:count("queen") }, { 0, 3 })
end)

test("one that appears under the ship is not taken, and the offer runs out", function(t)
  local ship = clear_wave(t)
  t:ok(space.touching(ship, t:all("upgrade")[2]))
  t:seconds(15)
  t:equal({ t:count("upgrade"), t:count("queen") }, { 0, 3 })
end)

test("rapid fire gives a quarter more shots", function(t)
  local shots = {}
  for _, name in ipairs { "none", "RAPID FIRE" } do
    local ship = upgraded_ship(t, name)
    t:sounds()
    t:hold("fire")
    t:seconds(10)
    t:release("fire")
    shots[name] = select(2, table.concat(t:sounds()):gsub("dart", ""))
    t:remove(ship)
  end
  t:near(shots["RAPID FIRE"] / shots.none, 1.25, 0.02)
end)

test("a piercing shot takes five boids", function(t)
  upgraded_ship(t, "PIERCING")
  for _ = 1, 7 do
    t:add("boid", { position = vec(700, 400), velocity = vec(0, 0) })
  end
  t:press("fire")
  t:seconds(0.7)
  t:equal(t:count("boid"), 2)
end)

test("armour, the quick pulse and the engine each change the ship", function(t)
  for _, case in ipairs {
    { "ARMOUR", "shield", 120 },
    { "QUICK PULSE", "pulse_seconds", 4.5 },
    { "ENGINE", "acceleration", 744 },
  } do
    local ship = upgraded_ship(t, case[1])
    t:near(ship[case[2]], case[3])
    t:remove(ship)
  end
end)
