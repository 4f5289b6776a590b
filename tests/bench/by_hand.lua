-- The motes with no host. Given them, it returns a cycle for each way of searching, and a count of the touches.
local SIZE, DT = 1024, 1 / 60
local abs, floor, min = math.abs, math.floor, math.min

return function(motes)
  local count, reach = #motes, 2 * motes[1].radius
  local side = floor(SIZE / reach)
  local heads, links = {}, {}
  local game = {}

  local function move()
    for index = 1, count do
      local mote = motes[index]
      mote.x, mote.y = (mote.x + mote.vx * DT) % SIZE, (mote.y + mote.vy * DT) % SIZE
    end
  end

  local function touch(a, b)
    local across, down = abs(a.x - b.x), abs(a.y - b.y)
    across, down = min(across, SIZE - across), min(down, SIZE - down)
    if across * across + down * down <= reach * reach then
      a.touches, b.touches = a.touches + 1, b.touches + 1
    end
  end

  function game.all_pairs()
    move()
    for newer = 2, count do
      for older = 1, newer - 1 do
        touch(motes[newer], motes[older])
      end
    end
  end

  -- Each mote meets those already in the nine cells about it, and then joins its own.
  function game.grid()
    move()
    for cell = 1, side * side do
      heads[cell] = 0
    end
    for index = 1, count do
      local mote = motes[index]
      local column, row = floor(mote.x / SIZE * side), floor(mote.y / SIZE * side)
      for near_row = row - 1, row + 1 do
        local start = near_row % side * side + 1
        for near_column = column - 1, column + 1 do
          local other = heads[start + near_column % side]
          while other > 0 do
            touch(mote, motes[other])
            other = links[other]
          end
        end
      end
      local own = row % side * side + 1 + column % side
      heads[own], links[index] = index, heads[own]
    end
  end

  function game.touches()
    local total = 0
    for index = 1, count do
      total = total + motes[index].touches
    end
    return total
  end

  return game
end
