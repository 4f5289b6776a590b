local Flag = { extends = "actor", tag = "down", radius = 16, within = { hero = 0 } } ---@class MyCheckpoint: MyActor

function Flag:interact_with_hero(hero)
  if hero.home ~= self.position then
    self.tag, hero.home = "up", self.position
    sound.play("blip", self.position)
  end
end

return Flag
