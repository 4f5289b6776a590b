-- Plays through the keys and the mouse. It knows its own ship, but sees the queens and the red boids only as they were
-- `reaction` seconds ago, and carries them forward in straight lines. Its aim wanders by up to `wobble` radians.
local bot = { think_cycles = 3 }

-- `range` is how far from a queen it likes to be, and `pulse_at` the shield above which it would rather not pulse.
-- With the `mouse` it steers directly; without, it turns, thrusts and fires along its nose. One that `sprays` stands
-- still, and fires as it turns in circles.
bot.styles = {
  sprayer = { reaction = 0, sprays = true },
  newcomer = { reaction = 0.4, wobble = 0.2, range = 280, pulse_at = 100 },
  careful = { reaction = 0.25, wobble = 0.08, range = 330, pulse_at = 100, mouse = true },
  daring = { reaction = 0.25, wobble = 0.08, range = 140, pulse_at = 40, mouse = true },
}

local SHOT_SPEED, ALARMING = 720, 230

---The nearest queen, one about to scream, and the middle of the red boids nearby, going by one boid in eight.
local function look(t, ship, boids)
  local seen, least, sum, red = { stung = ship.hurt > -0.1 and ship.shield < ship.max_shield }, math.huge, vec(0, 0), 0
  for _, queen in ipairs(t:all("queen")) do
    local distance = (queen.position - ship.position):length()
    if queen.until_scream < queen.warning_seconds and distance < queen.scream_reach + 120 then
      seen.screamer = queen.position
    end
    if distance < least then
      seen.queen, least = { position = queen.position, velocity = queen.velocity }, distance
    end
  end
  for index = 1, #boids, 8 do
    local boid = boids[index]
    if boid.rage > 0 and t.fleets:has(boid) and space.distance(ship.position, boid.position) < ALARMING then
      sum, red = sum + space.offset(ship.position, boid.position), red + 1
    end
  end
  seen.red = red > 0 and ship.position + sum / red or nil
  for _, upgrade in ipairs(t:all("upgrade")) do
    seen.upgrade = seen.upgrade or upgrade.position
  end
  return seen
end

local function turn_to(t, ship, angle)
  local turn = (angle - ship.angle + math.pi) % (2 * math.pi) - math.pi
  t:hold("left", turn < -0.11)
  t:hold("right", turn > 0.11)
  return math.abs(turn)
end

local function fly(t, way)
  t:hold("left", way.x < -0.38)
  t:hold("right", way.x > 0.38)
  t:hold("thrust", way.y < -0.38)
  t:hold("wild_down", way.y > 0.38)
end

local function fetch(t, ship, place, style)
  local way = place - ship.position
  t:release("fire")
  t:release("wild_fire")
  if style.mouse then
    fly(t, (way - ship.velocity * 0.2):normalized())
  else
    t:hold("thrust", turn_to(t, ship, (way - ship.velocity * 0.3):angle()) < 0.4)
  end
end

local function act(t, ship, seen, style, time)
  if style.sprays then
    t:hold("right")
    t:hold("fire")
    return
  elseif seen.upgrade then
    fetch(t, ship, seen.upgrade, style)
    return
  end
  local way, aim = vec(0, 0), ship.angle
  if seen.queen then
    way = seen.queen.position + seen.queen.velocity * style.reaction - ship.position
    aim = (way + seen.queen.velocity * (way:length() / SHOT_SPEED)):angle()
  end
  local wobble = style.wobble * math.sin(time * 2.3) * math.cos(time * 0.9)
  if style.mouse then
    -- It circles the queen at its range, backs away from a scream, and flies from red boids while it shoots at them.
    local course = way:normalized():rotated(math.pi / 2) + way:normalized() * ((way:length() - style.range) / 60)
    if seen.red then
      course, aim = ship.position - seen.red, (seen.red - ship.position):angle()
    elseif seen.screamer then
      course = ship.position - seen.screamer
    end
    fly(t, course:normalized())
    t:point(ship.position + vec.from_angle(aim + wobble) * 60)
    t:hold("wild_fire", seen.queen ~= nil)
  else
    local off = turn_to(t, ship, aim + wobble)
    t:hold("thrust", way:length() > style.range and off < 0.6)
    t:hold("fire", seen.queen ~= nil)
  end
  local threatened = style.mouse and seen.red and (seen.red - ship.position):length() < 90 or seen.stung
  if threatened and ship.shield <= style.pulse_at then
    t:press("pulse")
  end
end

---Plays until the ship is lost or `done()` is true, and returns the seconds that it took.
function bot.play(t, style, done)
  local ship, views, time = t:one("ship"), {}, 0
  ship.direct = style.mouse
  local delay = math.floor(style.reaction * 60 / bot.think_cycles + 0.5)
  while t.fleets:has(ship) and not done(time) do
    views[#views + 1] = look(t, ship, t:one("hive").flock)
    act(t, ship, #views > delay and table.remove(views, 1) or {}, style, time)
    t:step(bot.think_cycles)
    time = time + bot.think_cycles * space.dt
  end
  return time
end

return bot
