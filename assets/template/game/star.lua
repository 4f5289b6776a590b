-- Something to catch. When it is caught, another appears elsewhere.

---@class Star: Flyer
local Star = { radius = 12, speed = 60, color = "gold", within = { player = 0 } }

local outline = shape { { 0, -1 }, { 0.59, 0.81 }, { -0.95, -0.31 }, { 0.95, -0.31 }, { -0.59, 0.81 } }

function Star:init()
  self.position = self.position or vec(math.random() * space.width, 0)
  self.velocity = vec.from_angle(math.random() * 2 * math.pi) * self.speed
end

---@param dt number
function Star:move(dt)
  space.drift(self, dt)
end

---@param _player Flyer
---@param fleets Fleets
function Star:interact_with_player(_player, fleets)
  if fleets:remove(self) then
    fleets:add(self.kind)
    sound.play("pickup", self.position)
  end
end

---@param screen Screen
function Star:draw(screen)
  screen:shape(outline, self.position, self.velocity:angle(), self.radius, self.color)
end

return Star
