-- Goes to and fro along its line in the map. It is before the hero there, so it moves first.
local Lift = { extends = "actor", hitbox = space.box(32, 8), seconds = 5 } ---@class MyLift: MyActor

function Lift:move()
  local from, to = self.points[1], self.points[2]
  self.position = from + (to - from) * (1 - math.cos(self.time / self.seconds * 2 * math.pi)) / 2
end

return Lift
