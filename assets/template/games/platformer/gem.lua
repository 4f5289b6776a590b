local Gem = { extends = "actor", tag = "spin", radius = 6, within = { hero = 0 } } ---@class MyLostGem: MyActor

function Gem:interact_with_hero()
  if self.tag == "spin" then
    self.tag = "taken"
    sound.play("pickup", self.position)
  end
end

return Gem
