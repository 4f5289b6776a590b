-- A pilot. `Bot.decide` only reads the mix, so a benchmark or a demo can use it as the tests do.

local Gunner = require "lib.gunner"

local Bot = {
  missile_speed = 500,
  range = 1.1, -- seconds of a missile's flight
  shot_gap = 0.13,
  panic_time = 0.12,
}

---How soon a flyer will touch the ship, if neither changes course.
function Bot.seconds_to_impact(ship, flyer)
  local offset, closing = space.offset(ship.position, flyer.position), flyer.velocity - ship.velocity
  local reach, speed = ship.radius + flyer.radius + 6, closing:length()
  local nearest_in = speed > 0 and -offset:dot(closing) / speed ^ 2 or -1
  if nearest_in < 0 or (offset + closing * nearest_in):length() > reach then
    return math.huge
  end
  return math.max(0, offset:length() - reach) / speed
end

---The most pressing thing to shoot, and the time until anything hits the ship.
local function choose_target(fleets, ship)
  local target, lowest, soonest = nil, math.huge, math.huge
  for _, kind in ipairs({ "asteroid", "saucer" }) do
    for _, flyer in ipairs(fleets:all(kind)) do
      local impact = Bot.seconds_to_impact(ship, flyer)
      local distance = space.distance(ship.position, flyer.position)
      local cost = math.min(impact * 80, kind == "saucer" and distance / 4 or distance)
      soonest = math.min(soonest, impact)
      if cost < lowest then
        target, lowest = flyer, cost
      end
    end
  end
  return target, soonest
end

---The actions to hold or tap in the next cycle, as a set.
function Bot.decide(fleets)
  local ship = fleets:first("ship")
  if not ship then
    return {}
  end
  local target, soonest = choose_target(fleets, ship)
  local gun_ready = true
  for _, missile in ipairs(fleets:all("missile")) do
    if missile.owner ~= "ship" then
      soonest = math.min(soonest, Bot.seconds_to_impact(ship, missile))
    elseif missile.life.elapsed < Bot.shot_gap then
      gun_ready = false
    end
  end
  local actions = { hyperspace = soonest < Bot.panic_time or nil }
  if target then
    -- Missiles carry the ship's velocity, so it aims in its own frame.
    local seen = { position = target.position, velocity = target.velocity - ship.velocity }
    local angle, flight = Gunner.lead(ship.position, seen, Bot.missile_speed)
    local off = (angle - ship.angle + math.pi) % (2 * math.pi) - math.pi
    local tolerance = math.max(0.04, math.atan(target.radius, flight * Bot.missile_speed))
    actions.left, actions.right = off < -0.04 or nil, off > 0.04 or nil
    actions.fire = gun_ready and flight < Bot.range and math.abs(off) <= tolerance or nil
    actions.thrust = flight > 0.7 and math.abs(off) < 0.3 and ship.velocity:length() < 90 or nil
  end
  return actions
end

---Flies flat out with the trigger down. `decide` can last a quarter of an hour; this soon ends a game.
function Bot.charge()
  return { thrust = true, fire = true }
end

---Plays one cycle of a test through its keys.
function Bot.step(t, pilot)
  local actions = (pilot or Bot.decide)(t.fleets)
  for _, action in ipairs({ "left", "right", "thrust" }) do
    t:hold(action, actions[action] == true)
  end
  for _, action in ipairs({ "fire", "hyperspace" }) do
    if actions[action] then
      t:press(action)
    end
  end
  t:step()
end

return Bot
