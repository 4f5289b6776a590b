-- Plays with the keys alone. It knows the way and circles a guard that is after it, but watches no shots.
local bot = {}

local function goal_of(t, ship, cave, style)
  local goal, least = t:one("exit"), math.huge
  for _, crystal in ipairs(t:all("crystal")) do
    local steps = crystal.holder ~= ship and cave:steps(ship.position, crystal.position) or math.huge
    if steps < least then
      goal, least = crystal, steps
    end
  end
  local damaged = ship.health < 0.85 * ship.max_health
  for _, repair in ipairs(t:all("repair")) do
    if damaged and ship:sees(repair.position, 250) and not t.fleets:has(style.repair) then
      style.repair = repair
    end
  end
  -- It keeps to a repair once chosen, or it would dither at the edge of its sight.
  return (damaged and t.fleets:has(style.repair) and style.repair or goal).position
end

local function steer(t, way)
  way = way:normalized()
  t:hold("left", way.x < -0.38)
  t:hold("right", way.x > 0.38)
  t:hold("up", way.y < -0.38)
  t:hold("down", way.y > 0.38)
end

local function hunted(t, ship)
  for _, guard in ipairs(t:all("guard")) do
    if guard.target == ship then
      return true
    end
  end
  return false
end

---Chooses the keys. `style` may turn off `fights` and `flares`.
function bot.think(t, style)
  local ship, cave = t:all("ship")[1], t:one("cave")
  if not ship then
    return
  end
  local goal, target = goal_of(t, ship, cave, style), ship.target
  local way = (cave:clear(ship.position, goal) and goal or cave:waypoint(ship.position, goal)) - ship.position
  if target and target.target and style.fights ~= false then
    local toward = target.position - ship.position
    local aside = target.target == ship and vec(-toward.y, toward.x) or vec(0, 0)
    way = toward:length() > 230 and toward + aside or aside
  end
  steer(t, way)
  t:hold("fire", target ~= nil and style.fights ~= false)
  if style.flares ~= false and hunted(t, ship) then
    t:press("flare")
  end
end

---Plays until the cavern is left or the game ends, thinking ten times a second. Returns the seconds that it took.
function bot.play(t, style, watch)
  local expedition = t:one("expedition")
  style = { fights = style.fights, flares = style.flares }
  for _ = 1, 3000 do
    bot.think(t, style)
    t:step(6)
    if expedition.over then
      steer(t, vec(0, 0))
      t:release("fire")
      return expedition.time
    elseif watch then
      watch()
    end
  end
  error("the bot was still in the cavern after five minutes")
end

return bot
