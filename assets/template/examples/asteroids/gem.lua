-- A gem that drifts about until the ship flies into it. Change something, and save while the game runs.

---@class Gem: Flyer
local Gem = {
  radius = 18,
  color = "springgreen",
  points = 250,
  resident = true, -- one joins every game
  within = { ship = 0 }, -- it meets a ship only when the two touch
}

local outline = shape { { 0, -1 }, { 0.7, -0.3 }, { 0, 1 }, { -0.7, -0.3 } }

function Gem:init()
  self.position = self.position or vec(space.width * 0.15, space.height * math.random())
  self.velocity = self.velocity or vec(40, 25)
  self.angle = 0
end

---@param dt number
function Gem:move(dt)
  space.drift(self, dt)
  self.angle = self.angle + dt
end

---@param _ship Flyer
---@param fleets Fleets
function Gem:interact_with_ship(_ship, fleets)
  if fleets:remove(self) then
    fleets:add("score", { points = self.points })
    fleets:add(self.kind)
    sound.play("pickup", self.position)
  end
end

---@param screen Screen
function Gem:draw(screen)
  screen:shape(outline, self.position, self.angle, self.radius, self.color)
end

return Gem
