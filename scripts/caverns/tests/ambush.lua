local stage = require "tests.support.stage"

local FROM_BEHIND, FROM_AHEAD = vec(1, 0), vec(-1, 0)

---A ship, a drone that holds still, and a sentry that is after the drone and faces right.
local function lured(t, fields)
  local put, cave = stage.set(t, stage.hall)
  local ship, drone = put("ship", 3, 4), put("drone", 10, 4, { speed = 0, shot_damage = 0 })
  local guard = put("sentry", 7, 4, fields)
  t:step(5)
  t:equal(guard.target, drone)
  guard.angle = 0
  return ship, guard, put, cave
end

test("a shot in the back of a lured guard does double damage, for the usual threat", function(t)
  local ship, guard = lured(t)
  guard:hurt(t.fleets, 10, ship, FROM_BEHIND)
  t:equal({ guard.health, guard.threat:value(ship) }, { guard.max_health - 20, 15 })
  guard:hurt(t.fleets, 10, ship, FROM_AHEAD)
  t:near(guard.health, guard.max_health - 23)
end)

test("a guard that is after the ship cannot be ambushed", function(t)
  local ship, guard = lured(t)
  guard.threat:damage(ship, 100)
  t:step()
  guard.angle = 0
  guard:hurt(t.fleets, 10, ship, FROM_BEHIND)
  t:equal(guard.health, guard.max_health - 10)
end)

test("an ambushed guard scores double, and the log counts it", function(t)
  local expedition, log = t:add("expedition"), t:add("deep_log")
  local ship, guard = lured(t, { health = 20 })
  t:add("shot", { by = ship, position = guard.position, velocity = FROM_BEHIND })
  t:step(3)
  t:ok(t:shows("AMBUSH"))
  t:equal({ expedition.score, log.records[1].felled, log.records[1].ambushed }, { 200, 1, 1 })
end)

test("a guard's bolts fly faster at the ship than at the drone", function(t)
  local ship, guard = lured(t)
  local calm = guard:fire(t.fleets, 0).velocity:length()
  guard.threat:damage(ship, 100)
  t:step()
  t:near(guard:fire(t.fleets, 0).velocity:length(), calm * guard.fury_shot)
end)

test("a guard that is shot into turning calls those near it, and a flare takes them all back", function(t)
  local ship, guard, put = lured(t, { max_health = 1000 })
  local near, far = put("sentry", 12, 2), put("sentry", 18, 7, { speed = 0 })
  t:step(15)
  guard:hurt(t.fleets, 50, ship, FROM_AHEAD)
  t:step(2)
  t:ok(guard.target == ship and near.target == ship and far.target ~= ship)
  t:press("flare")
  t:step(3)
  t:equal({ guard.target.kind, near.target.kind }, { "drone", "drone" })
end)

test("taking a crystal turns its guards on the ship, the first time only", function(t)
  local ship, guard, put = lured(t)
  local crystal = put("crystal", 3, 4)
  t:step(3)
  t:ok(guard.target == ship and stage.heard(t, "call"))
  crystal:give_to(nil)
  t:step(3)
  t:ok(crystal.holder == ship and not stage.heard(t, "call"))
end)

test("a crystal with no guard in earshot is taken in silence", function(t)
  local put = stage.set(t, stage.sealed)
  local ship, guard = put("ship", 2, 2), put("sentry", 7, 2)
  put("crystal", 2, 2)
  t:step(3)
  t:ok(#ship.cargo == 1 and not guard.target and not stage.heard(t, "call"))
end)

test("crystals in tow slow the ship, up to a limit", function(t)
  for count, share in pairs { [0] = 1, [2] = 0.88, [9] = 0.7 } do
    local ship = t:add("ship", { position = vec(0, 1000 * count) })
    for _ = 1, count do
      t:add("crystal", { position = ship.position }):give_to(ship)
    end
    t:hold("right")
    t:seconds(2)
    t:near(ship.velocity.x, ship.speed * share, 0.1)
  end
end)
