-- Shows the `words` that it has in the map, and pauses the world while they are read.
local Sign = { extends = "actor", runs_paused = true, radius = 10, words = "" } ---@class MySign: MyActor

function Sign:interact_with_hero(hero, fleets)
  self.near = space.touching(self, hero)
  if self.opened and (input.pressed("read") or input.pressed("jump")) then
    self.opened, self.layer = nil, 0
    fleets:resume()
  elseif self.near and input.pressed("read") then
    self.opened, self.layer = self.time, 2
    fleets:pause()
  end
end

function Sign:draw(screen)
  Sign.super.draw(self, screen)
  screen:text(self.near and not self.opened and "↑" or "", self.position - vec(2, 20))
  screen:camera()
  if self.opened then
    screen:fill_rect(vec(40, 20), vec(240, 46), "#2a1e3be0")
    screen:text(self.words, vec(48, 28), 7, "#fff3dc", { width = 224, shown = (self.time - self.opened) * 60 })
  end
end

return Sign
