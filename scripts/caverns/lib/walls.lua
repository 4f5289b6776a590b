-- Makes the drawn walls solid. Their segments are filed by cell, so a query reads only those nearby.

---@class Walls
---@field loops WallPoint[][]
---@field size number
---@field filed table<number, number[][]> Segments as { x, y, dx, dy }.
local Walls = { most_steps = 16 }
Walls.__index = Walls

local ROW = 4096
local NONE = {}

---@param loops WallPoint[][]
---@param size number The side of a cell.
---@return Walls
function Walls.new(loops, size)
  local filed = {}
  for _, loop in ipairs(loops) do
    for index, a in ipairs(loop) do
      local b = loop[index + 1] or loop[1]
      local segment = { a.x, a.y, b.x - a.x, b.y - a.y }
      for row = math.min(a.y, b.y) // size, math.max(a.y, b.y) // size do
        for column = math.min(a.x, b.x) // size, math.max(a.x, b.x) // size do
          local list = filed[row * ROW + column] or {}
          filed[row * ROW + column], list[#list + 1] = list, segment
        end
      end
    end
  end
  return setmetatable({ loops = loops, size = size, filed = filed }, Walls)
end

---How far along the way from (x, y) by (dx, dy) the first wall is, from 0 to 1; nil if the way is clear.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@return number?
function Walls:ray(x, y, dx, dy)
  local size, filed = self.size, self.filed
  local column, row = x // size, y // size
  local step_x, step_y = dx > 0 and 1 or -1, dy > 0 and 1 or -1
  local next_x = dx == 0 and 2 or ((column + (dx > 0 and 1 or 0)) * size - x) / dx
  local next_y = dy == 0 and 2 or ((row + (dy > 0 and 1 or 0)) * size - y) / dy
  local first = nil
  repeat
    local segments = filed[row * ROW + column] or NONE
    for index = 1, #segments do
      local segment = segments[index]
      local to_x, to_y, along_x, along_y = segment[1] - x, segment[2] - y, segment[3], segment[4]
      local cross = dx * along_y - dy * along_x
      local on_wall = (to_x * dy - to_y * dx) / cross
      -- A little over each end, so that nothing slips through a joint.
      if on_wall >= -1e-9 and on_wall <= 1 + 1e-9 then
        local on_ray = (to_x * along_y - to_y * along_x) / cross
        first = on_ray >= 0 and on_ray <= (first or 1) and on_ray or first
      end
    end
    local left_at
    if next_x < next_y then
      left_at, column, next_x = next_x, column + step_x, next_x + size / dx * step_x
    else
      left_at, row, next_y = next_y, row + step_y, dy == 0 and 2 or next_y + size / dy * step_y
    end
    local more = left_at <= (first or 1)
  until not more
  return first
end

---The nearest place at which a circle overlaps no wall.
---@param x number
---@param y number
---@param radius number
---@return number x, number y
function Walls:push_out(x, y, radius)
  local size, filed = self.size, self.filed
  for row = (y - radius) // size, (y + radius) // size do
    for column = (x - radius) // size, (x + radius) // size do
      local segments = filed[row * ROW + column] or NONE
      for index = 1, #segments do
        local segment = segments[index]
        local from_x, from_y, dx, dy = x - segment[1], y - segment[2], segment[3], segment[4]
        local along = (from_x * dx + from_y * dy) / (dx * dx + dy * dy)
        along = along < 0 and 0 or along > 1 and 1 or along
        local away_x, away_y = from_x - dx * along, from_y - dy * along
        local squared = away_x * away_x + away_y * away_y
        if squared < radius * radius and squared > 0 then
          local push = radius / math.sqrt(squared) - 1
          x, y = x + away_x * push, y + away_y * push
        end
      end
    end
  end
  return x, y
end

---Moves a flyer by its velocity, sliding along what it meets and losing the speed that went into the wall.
---@param flyer Flyer
---@param dt number
---@return boolean touched
function Walls:slide(flyer, dt)
  local x, y, radius = flyer.position.x, flyer.position.y, math.max(flyer.radius, 2)
  local dx, dy = flyer.velocity.x * dt, flyer.velocity.y * dt
  -- A step shorter than the radius cannot carry the centre over a wall.
  local length, stride = math.sqrt(dx * dx + dy * dy), radius * 0.8
  local steps, share = length // stride + 1, 1
  if steps > self.most_steps then
    steps, share = self.most_steps, self.most_steps * stride / length
  end
  dx, dy = dx * share / steps, dy * share / steps
  local pushed_x, pushed_y = 0, 0
  for _ = 1, steps do
    local free_x, free_y = x + dx, y + dy
    local to_x, to_y = self:push_out(free_x, free_y, radius)
    local pushed = to_x ~= free_x or to_y ~= free_y
    pushed_x, pushed_y = pushed_x + to_x - free_x, pushed_y + to_y - free_y
    -- Where a flyer is too big for a gap, one wall can push it through the other.
    if pushed and self:ray(x, y, to_x - x, to_y - y) then
      break
    end
    x, y = to_x, to_y
  end
  flyer.position = vec(x, y)
  if pushed_x == 0 and pushed_y == 0 then
    return false
  end
  local normal = vec(pushed_x, pushed_y):normalized()
  flyer.velocity = flyer.velocity - normal * math.min(0, flyer.velocity:dot(normal))
  return true
end

return Walls
