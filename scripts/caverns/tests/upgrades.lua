local stage = require "tests.support.stage"
local upgrades = require "lib.upgrades"

local function take(t, gift)
  t:seconds(gift.ready_after)
  t:one("ship").position = gift.position
  t:step(2)
end

test("each cavern but the first offers three new upgrades, and those taken last to the end", function(t)
  t:coin("descend")
  t:equal(t:count("deep_gift"), 0)
  local taken, owned = {}, {}
  for _ = 2, 5 do
    stage.leave(t)
    local gifts, offered = t:all("deep_gift"), {}
    t:equal(#gifts, 3)
    for _, gift in ipairs(gifts) do
      t:ok(not owned[gift.upgrade] and not offered[gift.upgrade])
      offered[gift.upgrade] = true
    end
    take(t, gifts[2])
    taken[#taken + 1], owned[gifts[2].upgrade] = gifts[2].upgrade, true
    t:equal({ t:count("deep_gift"), t:one("deep_log").upgrades }, { 0, taken })
  end
  stage.leave(t)
  t:step()
  t:ok(t:shows(table.concat(taken, ", ")))
end)

test("the gifts lie in a straight line from the ship, a key apart", function(t)
  for seed = 1, 20 do
    t:seed(seed)
    t:coin("descend", { depth = 2 + seed % 4, deep_offer = true })
    for _, gift in ipairs(t:all("deep_gift")) do
      t:ok(t:one("ship"):sees(gift.position) and space.distance(t:one("ship").position, gift.position) > 90)
    end
  end
end)

test("a key that is still held on arrival takes nothing", function(t)
  t:coin("descend", { depth = 2, deep_offer = true })
  t:hold("right")
  t:seconds(0.8)
  t:equal(t:count("deep_gift"), 3)
end)

test("thieves wait while the player chooses, and no longer", function(t)
  t:coin("descend", { depth = 2, deep_offer = true })
  t:seconds(10)
  t:equal(t:one("thief").state, "lurk")
  take(t, t:all("deep_gift")[1])
  t:seconds(7)
  t:equal(t:one("thief").state, "errand")
end)

test("flying off without a gift wakes the cave, and the gifts stay", function(t)
  t:coin("descend", { depth = 2, deep_offer = true })
  t:one("ship").position = t:one("exit").position
  t:step(2)
  t:equal({ t:one("cave").asleep, t:count("deep_gift") }, { false, 3 })
end)

test("every upgrade does what its card says", function(t)
  local names = {}
  for index, upgrade in ipairs(upgrades.all) do
    names[index] = upgrade.name
  end
  t:coin("descend", { health = 50, deep_upgrades = names })
  local ship, drone, guard = t:one("ship"), t:one("drone"), t:add("sentry")
  t:equal({ ship.max_health, ship.drag, drone.health, drone:fire(t.fleets, 0).damage }, { 130, 0, 140, 8 })
  guard:hurt(t.fleets, ship:fire(t.fleets, 0).damage, ship)
  t:near(guard.health, guard.max_health - 13)
  t:near(guard.threat:value(ship), 13 * 2 / 3)
  drone:flare(t.fleets)
  t:equal({ ship.health, drone.flare_in }, { 56, 7 })
end)

test("an upgrade that does not exist is named", function(t)
  t:fails(function()
    t:coin("descend", { deep_upgrades = { "WINGS" } })
  end, 'no upgrade called "WINGS"')
end)
