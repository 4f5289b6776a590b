-- Ways to arrange a game and watch it, shared by the tests.

local Pilot = require "lib.pilot"

local Stage = {}

function Stage.clear(t, ...)
  for _, kind in ipairs { ... } do
    for _, flyer in ipairs(t:all(kind)) do
      t:remove(flyer)
    end
  end
end

---The cycles until there is a flyer of this kind.
function Stage.await(t, kind, most)
  return t:step_until(function()
    return t:count(kind) > 0
  end, most)
end

---The cycles until there is none.
function Stage.await_none(t, kind, most)
  return t:step_until(function()
    return t:count(kind) == 0
  end, most)
end

---Starts a game without these kinds, and runs it until the invaders and the cannon are there.
function Stage.game_without(t, ...)
  t:coin("play")
  Stage.clear(t, "backdrop", ...)
  t:step()
end

---Takes away all but the oldest `count` invaders.
function Stage.keep(t, count)
  for index, invader in ipairs(t:all("invader")) do
    if index > count then
      t:remove(invader)
    end
  end
end

---The dots that a shield has left in these rows, which count from 0.
function Stage.dots(shield, top, bottom)
  local count = 0
  for y = top or 0, bottom or shield.picture.height - 1 do
    for x = 0, shield.picture.width - 1 do
      count = count + (shield.picture:pixel(x, y) and 1 or 0)
    end
  end
  return count
end

---A function that sets the keys for the next cycle as a pilot of this skill would.
function Stage.bot(t, skill)
  local pilot = Pilot.new(skill)
  return function()
    local cannon, direction, fire = t.fleets:first("cannon"), 0, false
    if cannon then
      direction, fire = pilot:decide(t.fleets, cannon)
    end
    t:hold("left", direction < 0)
    t:hold("right", direction > 0)
    t:hold("fire", fire)
  end
end

return Stage
