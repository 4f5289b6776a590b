-- Walks on the ground between the ends of its line in the map.
local Beetle = { extends = "actor", tag = "walk", radius = 5, within = { hero = 0 } } ---@class MyBeetle: MyActor

function Beetle:move(dt)
  local x, a, b = self.position.x, self.points[1].x, self.points[2].x
  local met = self.map:move(self, vec(self.tag == "walk" and self.facing * 28 or 0, 120) * dt)
  self.facing = met.wall and -met.wall or x < math.min(a, b) and 1 or x > math.max(a, b) and -1 or self.facing
end

function Beetle:interact_with_hero(hero, fleets)
  if self.tag == "walk" and hero.velocity.y > 0 and hero.position.y < self.position.y then
    self.tag = "flat"
    hero:jump()
    fleets:pause(0.06)
  elseif self.tag == "walk" then
    hero:hurt(fleets)
  end
end

return Beetle
