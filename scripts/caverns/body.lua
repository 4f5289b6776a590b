-- The base of everything in the cave: it stays out of the walls, steers round them, and is painted when in view.
local Ease = require "lib.ease"

---@class Body: Flyer
---@field cave Cave?
---@field wish Vec? The velocity that it wants in the next cycle. Without one it comes to rest.
---@field paint fun(self: any, screen: Screen) Draws it, in the cave's coordinates.
local Body = {
  radius = 11,
  color = "white",
  speed = 120,
  agility = 6, -- How fast the velocity meets the wish, a second.
  turn_rate = 8,
  rethink_every = 0.15, -- Seconds between looks at the way ahead.
  paint_reach = 60, -- How far outside the view it may be and still have something to paint.
  angle = 0,
  age = 0,
}

function Body:init()
  self.velocity = self.velocity or vec(0, 0)
end

---@param dt number
---@param fleets Fleets
function Body:move(dt, fleets)
  if not self.cave or not self.position then
    self:settle(fleets)
  end
  self.age = self.age + dt
  local wish, x, y, share = self.wish, self.velocity.x, self.velocity.y, math.min(1, self.agility * dt)
  if not wish and x * x + y * y < 1 then
    return
  end
  self.velocity = vec(x + ((wish and wish.x or 0) - x) * share, y + ((wish and wish.y or 0) - y) * share)
  self.wish = nil
  if self.cave then
    self.cave.walls:slide(self, dt)
  else
    space.drift(self, dt)
  end
end

---@param screen Screen
function Body:draw(screen)
  local cave = self.cave
  -- Even out of view, since the inspector places a flyer by the camera that it set.
  if cave then
    cave:look(screen)
  end
  if self.position and (not cave or cave:shows(self.position, self.paint_reach)) then
    self:paint(screen)
  end
end

---@param screen Screen
function Body:paint(screen)
  screen:circle(self.position, self.radius, self.color)
end

---Finds the cave, and a place in it if it was given none.
---@param fleets Fleets
function Body:settle(fleets)
  self.cave = self.cave or fleets:first("cave")
  self.position = self.position or self.cave and self.cave:somewhere() or vec(space.width / 2, space.height / 2)
end

---@param at Vec
---@param range? number
---@return boolean
function Body:sees(at, range)
  return (not range or space.distance(self.position, at) <= range)
    and (not self.cave or self.cave:clear(self.position, at))
end

---Steers for a place, round any walls. Call it every cycle.
---@param goal Vec
---@param speed? number
---@return boolean possible False if there is no way.
function Body:head_for(goal, speed)
  if self.cave and self.age >= (self.rethink_at or 0) then
    local direct = self.cave:clear(self.position, goal)
    self.waypoint = not direct and self.cave:waypoint(self.position, goal) or nil
    self.lost = not direct and not self.waypoint
    self.rethink_at = self.age + (self.lost and 0 or self.rethink_every)
  end
  if self.lost then
    return false
  end
  speed = speed or self.speed
  local way = (self.waypoint or goal) - self.position
  -- Slowing down over the last stretch keeps it from swinging about the goal.
  self.wish = self.waypoint and way:normalized() * speed or (way * self.agility * 0.7):limited(speed)
  return true
end

---How far it would have to turn to point along `angle`, from -pi to pi.
---@param angle number
---@return number
function Body:turn_to(angle)
  return (angle - self.angle + math.pi) % (2 * math.pi) - math.pi
end

---@param direction Vec
---@param dt number
function Body:face(direction, dt)
  local most = self.turn_rate * dt
  self.angle = self.angle + Ease.clamp(self:turn_to(direction:angle()), -most, most)
end

---Adds a flyer here.
---@param fleets Fleets
---@param kind string
---@param fields table
---@return any flyer
function Body:emit(fleets, kind, fields)
  fields.cave, fields.position = self.cave, fields.position or self.position
  return fleets:add(kind, fields)
end

---Plays a sound from here, fainter with distance.
---@param name string
---@param pitch? number
function Body:say(name, pitch)
  local offset = self.cave and self.position and self.position - self.cave.view or vec(0, 0)
  local volume = math.min(1, 1.5 - offset:length() / 550)
  if volume > 0 then
    sound.play(name, vec(space.width / 2 + offset.x, 0), volume, pitch)
  end
end

return Body
