-- The rock: it follows the ship with the view, and answers questions about the way.
local Dungeon = require "lib.dungeon"
local Routes = require "lib.routes"
local Shake = require "lib.shake"
local Walls = require "lib.walls"
local depths = require "lib.depths"
local outline = require "lib.outline"

---@class Cave: Flyer
---@field layout Layout
---@field walls Walls
---@field routes Routes
---@field tremor Shake
---@field view Vec The middle of the view, before any tremor.
---@field asleep boolean? While it is set, no enemy thinks, so that the player can choose an upgrade in peace.
local Cave = {
  depth = 1,
  cell_size = 44,
  follow = 5, -- How fast the view catches up, a second.
  look_ahead = 0.35, -- Seconds of the ship's flight that the view leads by.
  lamp_reach = 800, -- How far from the middle of the view the walls are lit.
  sight_rays = 120,
  waypoint_cells = 4,
  quiet_reach = 330, -- The cave wakes when the ship takes a gift, or goes this far without one.
  time = 0,
}

---@param fleets Fleets
function Cave:init(fleets)
  self.layout = self.layout or Dungeon.generate { passage_width = 2 }
  self.walls = Walls.new(outline.trace(self.layout, self.cell_size), self.cell_size)
  self.routes, self.tremor = Routes.new(self.layout), Shake.new { most = 14 }
  self.view = self.view or self:center_of(self.layout.rooms[1].cells[1])
  fleets:add("backdrop", { cave = self })
end

---@param dt number
---@param fleets Fleets
function Cave:tick(dt, fleets)
  local ship = fleets:first("ship")
  if ship and ship.position then
    local wanted = ship.position + ship.velocity * self.look_ahead
    self.view = self.view + (wanted - self.view) * (self.follow * dt)
  end
  if self.asleep then
    local gift = fleets:first("deep_gift")
    self.asleep = ship and gift and space.distance(ship.position, gift.position) < self.quiet_reach
  end
  self.time = self.time + dt
  self.tremor:tick(dt)
  self.camera = self.tremor.pixels > 0 and self.view + self.tremor:offset() or nil
end

---@return Depth
function Cave:colors()
  return depths[self.depth] or depths[#depths]
end

---Makes the rest of a `draw` use the cave's coordinates.
---@param screen Screen
function Cave:look(screen)
  screen:camera(self.camera or self.view)
end

---@param at Vec
---@param margin number
---@return boolean
function Cave:shows(at, margin)
  local dx, dy, wide, high = at.x - self.view.x, at.y - self.view.y, space.width / 2 + margin, space.height / 2 + margin
  return dx > -wide and dx < wide and dy > -high and dy < high
end

---@param pixels number
function Cave:shake(pixels)
  self.tremor.pixels = math.max(self.tremor.pixels, pixels)
end

---@param cell Cell
---@return Vec
function Cave:center_of(cell)
  return vec((cell.x + 0.5) * self.cell_size, (cell.y + 0.5) * self.cell_size)
end

---The open cell at a place, or the nearest beside it where the wall has receded into a cell of rock.
---@param at Vec
---@return Cell?
function Cave:cell_at(at)
  local cell = self.layout:at(at.x / self.cell_size, at.y / self.cell_size)
  if not cell or cell.room then
    return cell
  end
  local nearest, least = nil, math.huge
  for _, neighbor in ipairs(self.layout:neighbors(cell)) do
    local distance = neighbor.room and space.distance(at, self:center_of(neighbor)) or math.huge
    if distance < least then
      nearest, least = neighbor, distance
    end
  end
  return nearest
end

---A random place in the open, clear of the walls if the room allows.
---@param room? Room Any room by default.
---@return Vec
function Cave:somewhere(room)
  local layout = self.layout
  room = room or layout.rooms[math.random(#layout.rooms)]
  for _ = 1, 30 do
    local cell = room.cells[math.random(#room.cells)]
    if #layout:available_neighbors(cell) == 0 then
      return self:center_of(cell)
    end
  end
  return self:center_of(room.cells[1])
end

---Whether no wall stands between two places.
---@param from Vec
---@param to Vec
---@return boolean
function Cave:clear(from, to)
  return not self.walls:ray(from.x, from.y, to.x - from.x, to.y - from.y)
end

---As far towards `to` as the walls allow, stopping `margin` short of one.
---@param from Vec
---@param to Vec
---@param margin number
---@return Vec at, boolean blocked
function Cave:toward(from, to, margin)
  local share = self.walls:ray(from.x, from.y, to.x - from.x, to.y - from.y)
  if not share then
    return to, false
  end
  local way = to - from
  return from + way * math.max(0, share - margin / way:length()), true
end

---The outline of all that can be seen from a place, measured from there, for `screen:light`.
---@param from Vec
---@param reach number
---@return Shape
function Cave:sight(from, reach)
  local points = {}
  for ray = 1, self.sight_rays do
    local way = vec.from_angle(2 * math.pi * ray / self.sight_rays) * reach
    points[ray] = way * (self.walls:ray(from.x, from.y, way.x, way.y) or 1)
  end
  return shape(points)
end

---The length of the walk between two places, in cells; infinite if there is no way.
---@param from Vec
---@param to Vec
---@return number
function Cave:steps(from, to)
  local cell, goal = self:cell_at(from), self:cell_at(to)
  return cell and goal and self.routes:field(cell, goal).steps[cell] or math.huge
end

---Where to fly next on the way round the walls: the furthest of the next few cells that is in plain sight.
---@param from Vec
---@param to Vec
---@return Vec? waypoint Nil if there is no way.
function Cave:waypoint(from, to)
  local cell, goal = self:cell_at(from), self:cell_at(to)
  local field = cell and goal and self.routes:field(cell, goal)
  if not cell or not field or not field.steps[cell] then
    return nil
  end
  local best = self:center_of(cell)
  for _ = 1, self.waypoint_cells do
    cell = field.onward[cell]
    local center = cell and self:center_of(cell)
    if not center or not self:clear(from, center) then
      break
    end
    best = center
  end
  return best
end

return Cave
