local Human = require "tests.support.human"
local Stage = require "tests.support.stage"

local function shoot(t, flyer)
  t:add("missile", { position = flyer.position, velocity = vec(0, -1) })
  t:step()
end

local function shots_to_destroy(t, flyer)
  local shots = 0
  while t.fleets:has(flyer) do
    shoot(t, flyer)
    shots = shots + 1
  end
  return shots
end

test("the title's menu starts it", function(t)
  t:coin("slug")
  Stage.tap(t, "hyperspace")
  Stage.tap(t, "start")
  Stage.await(t, "deluxe_ship")
  t:ok(t:shows("WAVE 1") and t:shows("HOLD DOWN/S FOR YOUR SHIELD"))
end)

test("no two waves in a row up to the twelfth bring nothing new, and waves go on after it", function(t)
  local maker, seen, last_new = t:add("deluxe_wave_maker", { delay = 0 }), {}, 0
  for wave = 1, 26 do
    t:step()
    t:equal(maker.wave, wave)
    t:ok(t:count("asteroid") > 0)
    for _, flyer in ipairs(t:all()) do
      last_new, seen[flyer.kind] = seen[flyer.kind] and last_new or wave, true
      if flyer ~= maker then
        t:remove(flyer)
      end
    end
    t:ok(wave > 12 or wave - last_new < 2, "wave " .. wave)
  end
  t:equal(last_new, 12)
end)

test("quarter has none of it", function(t)
  t:coin("quarter")
  t:seconds(4)
  for _, flyer in ipairs(t:all()) do
    t:ok(not flyer.kind:find("deluxe"), flyer.kind)
  end
end)

test("the shield takes the hyperspace key, saves the ship, runs out and fills again", function(t)
  local ship = t:add("deluxe_ship")
  t:hold("hyperspace")
  Stage.still(t, "asteroid", { size = "small", position = Stage.centre })
  t:seconds(1)
  t:equal({ t:count("ship"), t:count("asteroid"), ship.position }, { 1, 0, Stage.centre })
  t:near(ship.energy, 0.75 - ship.hit_cost)
  t:seconds(3)
  t:ok(not ship.shielded)
  t:release("hyperspace")
  t:seconds(5)
  t:near(ship.energy, 0.2)
  Stage.still(t, "asteroid", { position = Stage.centre })
  t:step()
  t:equal(t:count("ship"), 0)
end)

test("a green rock leaves one pick-up, which comes to a ship nearby", function(t)
  local ship, geode = t:add("deluxe_ship", { energy = 0, arrival_safe = 9 }), Stage.still(t, "deluxe_geode")
  t:add("missile", { position = geode.position })
  shoot(t, geode)
  ship.position = t:one("deluxe_pickup").position + vec(150, 0)
  Stage.await_none(t, "deluxe_pickup", 90)
  t:equal(ship.energy, 1)
end)

local function take(t, gift)
  local ship = t:add("deluxe_ship")
  t:add("deluxe_pickup", { gift = gift, position = ship.position })
  t:step()
  return ship
end

test("spread fires three at once, for 14 s", function(t)
  take(t, "spread")
  Stage.tap(t, "fire")
  t:equal(t:count("missile"), 3)
  t:seconds(14)
  for _ = 1, 6 do
    Stage.tap(t, "fire")
  end
  t:equal(t:count("missile"), 4)
end)

test("rapid fires for as long as the key is held", function(t)
  take(t, "rapid")
  t:hold("fire")
  t:seconds(1)
  t:equal(t:count("missile"), 9)
end)

test("a nova fires all round, and leaves the gun free", function(t)
  local ship = take(t, "nova")
  Stage.tap(t, "fire")
  t:equal(t:count("missile"), ship.nova_missiles + 1)
end)

test("a hunter breaks into three, and each of those into two, which catch a ship that sits still", function(t)
  shoot(t, Stage.still(t, "deluxe_hunter"))
  t:equal(t:count("deluxe_hunter"), 3)
  shoot(t, t:all("deluxe_hunter")[1])
  t:equal(t:count("deluxe_hunter"), 6)
  t:add("ship", { position = vec(700, 600) })
  Stage.await_none(t, "ship", 10 * 60)
end)

test("an iron rock takes three hits and pays once", function(t)
  local keeper = t:add("score_keeper")
  t:equal(shots_to_destroy(t, Stage.still(t, "deluxe_iron")), 3)
  t:step()
  t:equal({ keeper.score, t:count("deluxe_iron") }, { 60, 2 })
end)

test("a red rock's shrapnel breaks its neighbour and spares the ship", function(t)
  local rock = Stage.still(t, "asteroid", { position = Stage.spot + vec(130, 0) })
  local ship = Stage.still(t, "ship", { position = Stage.spot - vec(50, 0) })
  shoot(t, Stage.still(t, "deluxe_ember"))
  t:seconds(0.4)
  t:ok(t.fleets:has(ship) and not t.fleets:has(rock))
end)

test("a mine creeps up, warns, and bursts into missiles; shot first, it fires none", function(t)
  t:add("ship")
  local mine = t:add("deluxe_mine", { position = Stage.centre + vec(210, 0) })
  t:near(Stage.await_none(t, "deluxe_mine"), (2 + mine.fuse_time) * 60, 6)
  t:equal(Stage.missiles(t, "mine"), mine.missiles)
  Stage.clear(t)
  shoot(t, t:add("deluxe_mine"))
  t:equal(t:count("missile"), 0)
end)

test("the black hole swallows a ship that drifts near, and closes when the rocks are gone", function(t)
  Stage.still(t, "asteroid")
  local hole = t:add("deluxe_black_hole", { openness = 1, orbit_rate = 0 })
  t:add("ship", { position = hole.position - vec(150, 0) })
  Stage.await_none(t, "ship", 5 * 60)
  Stage.clear(t, "asteroid")
  Stage.await_none(t, "deluxe_black_hole", 182)
end)

test("a shower marks its lines 2 s ahead, and one meteor comes for the ship", function(t)
  Stage.still(t, "asteroid", { size = "small", position = vec(0, 700) })
  local shower = t:add("deluxe_shower")
  t:add("ship")
  t:step_until(function()
    return shower.lanes
  end)
  t:equal(Stage.await(t, "deluxe_meteor"), 120)
  Stage.await_none(t, "ship", 60)
  Stage.await_none(t, "deluxe_meteor", 60)
end)

test("only the ship's missiles hurt the mothership, and thirty destroy it", function(t)
  local keeper, boss = t:add("score_keeper"), Stage.still(t, "deluxe_boss")
  Stage.still(t, "missile", { owner = "saucer" })
  Stage.still(t, "ship")
  t:step()
  t:equal(t:count("ship"), 0)
  t:equal(shots_to_destroy(t, boss), 30)
  t:step()
  t:equal({ keeper.score, t:count("asteroid") }, { 3000, 0 })
end)

test("the fortress's armour circles it, and drifts off when it falls", function(t)
  local fortress = t:add("deluxe_fortress")
  t:seconds(6)
  local plate = t:all("deluxe_plate")[1]
  t:near(space.distance(plate.position, fortress.position), 100, 1)
  fortress:explode(t.fleets)
  t:seconds(1)
  t:equal(t:count("deluxe_plate"), 9)
end)

test("an explosion throws sparks and shakes the screen, a wreck most", function(t)
  local shakes = {}
  for index, kind in ipairs({ "asteroid", "ship" }) do
    Stage.clear(t)
    local impacts = t:add("deluxe_impacts")
    Stage.still(t, kind):explode(t.fleets)
    t:step(3)
    t:ok(impacts.sparks:count() > 10)
    shakes[index] = impacts.shake.pixels
  end
  t:ok(shakes[1] > 2 and shakes[2] > 2 * shakes[1])
end)

for _, wave in ipairs({ 6, 12 }) do
  test("a practised pilot with ships to spare beats the boss of wave " .. wave, function(t)
    t:coin("deluxe", { wave = wave })
    t:one("ship_maker"):grant(1, 10)
    local pilot = Human.new("practised")
    Stage.await(t, "deluxe_boss")
    t:step_until(function()
      pilot:play(t)
      return t:count("deluxe_boss") == 0
    end, 180 * 60)
    t:ok(t:one("score_keeper").score > 0)
  end)
end
