-- Actions and behaviours that any enemy can use. None of them cares what happens if it is cut short.
local moves = {}

---Flies round the walls to the flyer or the place that an attribute holds. Fails if there is none, or no way.
---@param attribute string
---@param reach? number How near is near enough.
---@return Action
function moves.move_to(attribute, reach)
  return {
    name = "move to " .. attribute,
    tick = function(body, _, dt)
      local goal = body[attribute]
      local at = goal and (goal.kind and goal.position or goal)
      if at and body:sees(at, reach or 24) then
        return "done"
      elseif not at or not body:head_for(at, body.speed * (body.pace or 1)) then
        return "failed"
      end
      body:face(body.wish, dt)
    end,
  }
end

---Ambles about near `home`, but only where the player might see it.
---@param body Body
---@param dt number
function moves.wander(body, dt)
  local cave = body.cave
  if cave and not cave:shows(body.position, 100) then
    return
  end
  if body.age >= (body.stroll_until or 0) then
    local wanted = body.home + vec.from_angle(math.random() * 2 * math.pi) * body.roam
    body.stroll = cave and cave:toward(body.home, wanted, body.radius * 2) or wanted
    body.stroll_until = body.age + 2 + 2 * math.random()
  end
  if space.distance(body.position, body.stroll) > 10 and body:head_for(body.stroll, body.speed * 0.35) then
    body:face(body.wish, dt)
  end
end

---Hunts `target` until it is in sight and within `range`.
---@type Action
moves.close_in = {
  name = "close in",
  tick = function(guard, _, dt)
    if guard:sees(guard.target.position, guard.range) then
      return "done"
    elseif not guard:head_for(guard.target.position, guard.speed * (guard.haste or 1)) then
      return "failed"
    end
    guard:face(guard.wish, dt)
  end,
}

---Turns to face `target`.
---@type Action
moves.turn = {
  name = "turn",
  tick = function(guard, _, dt)
    local way = guard.target.position - guard.position
    guard:face(way, dt)
    return math.abs(guard:turn_to(way:angle())) < 0.4 and "done" or nil
  end,
}

---The warning before a blow. `tension` rises to 1, and the aim is fixed for the last `aim_lock` seconds.
---@type Action
moves.wind_up = {
  name = "wind up",
  tick = function(guard, progress, dt)
    local length = guard.wind_up_time / guard.vigor
    if guard.wind_up_sound and progress.time == dt then
      guard:say(guard.wind_up_sound)
    end
    if progress.time < length - guard.aim_lock then
      guard:face(guard:aim_at(guard.target, guard.lead), dt)
    end
    guard.tension = progress.time < length and progress.time / length or 0
    return progress.time >= length and "done" or nil
  end,
}

---Sidles round `target` for `rest_time`, backing off if it is too near.
---@type Action
moves.sidle = {
  name = "sidle",
  tick = function(guard, progress, dt)
    progress.turn = progress.turn or math.random(0, 1) * 2 - 1
    local way = guard.target.position - guard.position
    local closing = way:length() < guard.range * 0.45 and -0.5 or way:length() > guard.range * 0.8 and 0.6 or 0
    local ahead = way:normalized()
    guard.wish = (ahead * closing + vec(-ahead.y, ahead.x) * (progress.turn * 0.45)) * guard.speed
    guard:face(way, dt)
    return progress.time * (guard.haste or 1) >= guard.rest_time / guard.vigor and "done" or nil
  end,
}

return moves
