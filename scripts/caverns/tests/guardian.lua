local bot = require "tests.support.bot"
local stage = require "tests.support.stage"

local TOUGH = 1e6

local function lair(t)
  local put = stage.set(t, stage.hall)
  local ship, drone = put("ship", 5, 4, { max_health = TOUGH }), put("drone", 6, 3, { max_health = TOUGH })
  t:add("deep_plates")
  return ship, drone, put("deep_guardian", 10, 4), put
end

test("only the last cavern has the guardian, and it holds one of the crystals", function(t)
  for depth = 1, 5 do
    t:coin("descend", { depth = depth })
    t:equal(t:count("deep_guardian"), depth // 5)
  end
  local guardian, ship = t:one("deep_guardian"), t:one("ship")
  ship.position = guardian.cargo[1].position
  t:step(5)
  t:equal({ #guardian.cargo, #ship.cargo }, { 1, 0 })
end)

test("the drone alone does the guardian no harm", function(t)
  local _, _, guardian = lair(t)
  t:seconds(30)
  t:equal(guardian.health, guardian.max_health)
  t:ok(t:shows("Shoot its back"))
end)

test("a ship that never lets go of its attention does not get past its own plate", function(t)
  local ship, _, guardian = lair(t)
  t:hold("fire")
  t:seconds(60)
  t:equal({ guardian.target, guardian:breaker() }, { ship, "ship" })
  t:ok(guardian:plates_left() >= #guardian.plates - 2 and t:shows("flare with X"))
end)

test("however long it has been shot, a flare takes the guardian back", function(t)
  local _, drone, guardian = lair(t)
  t:hold("fire")
  t:seconds(20)
  t:press("flare")
  t:step(3)
  t:equal(guardian.target, drone)
end)

test("no blow breaks more than one plate, and the next belongs to the other ally", function(t)
  local ship, _, guardian = lair(t)
  t:step(15)
  for _ = 1, 2 do
    guardian:hurt(t.fleets, TOUGH, ship, vec.from_angle(guardian.angle))
    t:equal({ guardian:plates_left(), guardian:breaker() }, { #guardian.plates - 1, "drone" })
  end
end)

test("a bot beats it by passing its attention for every plate, and takes its crystal", function(t)
  local ship, _, guardian, put = lair(t)
  t:add("expedition")
  put("exit", 17, 4)
  put("crystal", 10, 4):give_to(guardian)
  local passes, last = -1, nil
  bot.play(t, bot.styles.tactician, function()
    passes, last = passes + (guardian.target ~= last and 1 or 0), guardian.target
  end, 150)
  t:equal({ guardian.health, #ship.cargo }, { 0, 1 })
  t:ok(passes >= #guardian.plates - 1)
end)
