-- The same starting places in every Lua, whatever its `math.random`.
return function(count)
  local motes, state = {}, 1
  local function between(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * state / 2147483647
  end
  for index = 1, count do
    local x, y, vx, vy = between(0, 1024), between(0, 1024), between(-100, 100), between(-100, 100)
    motes[index] = { x = x, y = y, vx = vx, vy = vy, radius = 280 / math.sqrt(count), touches = 0 }
  end
  return motes
end
