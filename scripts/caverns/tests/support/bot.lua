-- Plays with the keys alone. It knows the way and can follow what it is chasing, but it answers everything else (a
-- guard that turns, a shield, a bolt, a thief) only as it stood `reaction` seconds ago.
local bot = { think_cycles = 5 }

-- `heed` is the share of the time for which it waits for a guard's back, flares when hunted, and sidesteps bolts.
bot.styles = {
  runner = { reaction = 0.25, fights = false, heed = 1 },
  brawler = { reaction = 0.25, fights = true, heed = 1, reckless = true },
  tactician = { reaction = 0.25, fights = true, heed = 1 },
  newcomer = { reaction = 0.42, fights = true, heed = 0.3 },
}

local function across(way)
  return vec(-way.y, way.x):normalized()
end

---The way to step out of the path of the bolt that would strike soonest.
local function sidestep(t, ship)
  local step, soonest = nil, 0.9
  for _, shot in ipairs(t:all("shot")) do
    if shot.by.side == "enemy" then
      local way, closing = ship.position - shot.position, shot.velocity - ship.velocity
      local time, miss = way:dot(closing) / closing:dot(closing), way:dot(across(closing))
      if time > 0 and time < soonest and math.abs(miss) < 24 then
        step, soonest = across(closing) * (miss < 0 and -1 or 1), time
      end
    end
  end
  return step
end

---What a player would take from the screen now.
local function look(t, ship)
  local target = ship.target
  local seen = { target = target, sidestep = sidestep(t, ship) }
  for _, guard in ipairs(t:all("guard")) do
    if guard.target and ship.cave:shows(guard.position, 0) then
      seen.hunted = seen.hunted or guard.target == ship
      seen.fighting = ship:sees(guard.position) and guard or seen.fighting
    end
  end
  if target and target:is("guard") then
    local facing = math.abs(target:turn_to((ship.position - target.position):angle())) < target.shield_arc + 0.2
    seen.lured = target.target ~= nil and target.target ~= ship
    seen.exposed = seen.lured and (target.shield_leak == 1 or not facing)
    seen.about_to_turn = seen.lured and target.threat:value(ship) > 0.6 * target.threat:value(target.target)
    seen.guardian = target:is("deep_guardian")
    seen.drones_turn = seen.guardian and target:breaker() == "drone"
  end
  return seen
end

local function nearest_errand(t, ship, player)
  -- The offer is drawn at random, so the first gift is a random choice.
  if t:count("deep_gift") > 0 then
    return t.fleets:first("deep_gift")
  end
  local damaged = ship.health < 0.85 * ship.max_health
  -- It keeps to a repair once chosen, or it would dither at the edge of its sight.
  for _, repair in ipairs(t:all("repair")) do
    if damaged and not t.fleets:has(player.repair) and ship:sees(repair.position, 300) then
      player.repair = repair
    end
  end
  if damaged and t.fleets:has(player.repair) then
    return player.repair
  end
  if player.held == #ship.cargo and not player.goal.holder then
    return player.goal
  end
  local goal, least = t:one("exit"), math.huge
  for _, crystal in ipairs(t:all("crystal")) do
    if crystal.holder ~= ship then
      local guarded = crystal.holder and crystal.holder:is("guard")
      local steps = guarded and 1000 or ship.cave:steps(ship.position, crystal.position)
      if steps < least then
        goal, least = crystal, steps
      end
    end
  end
  player.goal, player.held = goal, #ship.cargo
  return goal
end

local function way_to(ship, at)
  return (ship:sees(at) and at or ship.cave:waypoint(ship.position, at) or at) - ship.position
end

---Keeps at gun range from a foe, and circles it while hunted.
local function way_to_fight(ship, foe, seen, player)
  local toward = foe.position - ship.position
  if not ship:sees(foe.position, 250) then
    return way_to(ship, foe.position)
  end
  if not ship:sees(ship.position + across(toward) * (50 * player.circling)) then
    player.circling = -player.circling
  end
  local back_off = toward:length() < 130 and -toward:normalized() or vec(0, 0)
  return back_off + (seen.hunted and across(toward) * player.circling or vec(0, 0))
end

local function steer(t, way)
  way = way:normalized()
  t:hold("left", way.x < -0.38)
  t:hold("right", way.x > 0.38)
  t:hold("up", way.y < -0.38)
  t:hold("down", way.y > 0.38)
end

local function act(t, ship, seen, player)
  local style, drone = player.style, t:one("drone")
  if ship.age >= player.heeds_until then
    player.heeds, player.heeds_until = math.random() < style.heed, ship.age + 2
  end
  local errand = nearest_errand(t, ship, player)
  -- Even a runner must fight the guardian, and shoots at thieves.
  local fights = style.fights or seen.guardian and errand.holder == seen.target
  local foe = fights and (seen.target and seen.target:is("guard") and seen.target or seen.fighting)
  local way = t.fleets:has(foe or nil) and way_to_fight(ship, foe, seen, player) or way_to(ship, errand.position)
  steer(t, way:normalized() + (player.heeds and seen.sidestep or vec(0, 0)) * 1.2)

  local careful = player.heeds and (seen.guardian or not style.reckless)
  local fire = seen.target ~= nil and (fights or seen.target:is("thief"))
  if fire and careful and seen.target:is("guard") then
    local cornered = not seen.guardian and not seen.lured and (drone.unconscious or drone.flare_in > 1)
    fire = seen.exposed or seen.drones_turn or cornered
  end
  t:hold("fire", fire or false)
  if careful and (seen.hunted or seen.about_to_turn and seen.exposed) and not seen.drones_turn then
    t:press("flare")
  end
end

---Plays until the cavern is left or the game ends, or for `most` seconds. Calls `watch` after every thought.
function bot.play(t, style, watch, most)
  local expedition, views = t:one("expedition"), {}
  local player = { style = style, circling = 1, heeds_until = 0 }
  local delay = math.floor(style.reaction * 60 / bot.think_cycles + 0.5)
  while not expedition.over and expedition.time < (most or 400) do
    local ship = t.fleets:first("ship")
    if ship and ship.cave then
      views[#views + 1] = look(t, ship)
      act(t, ship, #views > delay and table.remove(views, 1) or {}, player)
    end
    t:step(bot.think_cycles)
    if watch and not expedition.over then
      watch()
    end
  end
  steer(t, vec(0, 0))
  t:release("fire")
end

return bot
