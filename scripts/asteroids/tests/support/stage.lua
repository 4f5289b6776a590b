-- Ways to arrange flyers and watch them, shared by the tests.

local Stage = { spot = vec(300, 300), centre = vec(512, 384) }

---Adds a flyer at rest on the spot, unless `fields` say otherwise.
function Stage.still(t, kind, fields)
  local all = { position = Stage.spot, velocity = vec(0, 0) }
  for name, value in pairs(fields or {}) do
    all[name] = value
  end
  return t:add(kind, all)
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

function Stage.clear(t, kind)
  for _, flyer in ipairs(t:all(kind)) do
    t:remove(flyer)
  end
end

function Stage.tap(t, action)
  t:press(action)
  t:step()
end

function Stage.missiles(t, owner)
  local count = 0
  for _, missile in ipairs(t:all("missile")) do
    count = count + (missile.owner == owner and 1 or 0)
  end
  return count
end

---How often a sound was asked for since the sounds were last read.
function Stage.heard(t, name)
  local count = 0
  for _, played in ipairs(t:sounds()) do
    count = count + (played == name and 1 or 0)
  end
  return count
end

---Waits for the next ship and blows it up.
function Stage.lose_ship(t)
  Stage.await(t, "ship")
  t:one("ship"):explode(t.fleets)
  t:step()
end

---Inserts a coin, and takes away the rocks and saucers that would get in a test's way.
function Stage.quiet_game(t, coin, data)
  t:coin(coin, data)
  Stage.clear(t, "wave_maker")
  Stage.clear(t, "saucer_maker")
  return t:one("ship_maker")
end

return Stage
