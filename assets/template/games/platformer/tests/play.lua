test("a jump just after a ledge works, and spikes send the hero back to the checkpoint", function(t)
  t:coin("play")
  local hero = t:one("hero")
  hero.position = t:all("checkpoint")[1].position
  t:hold("right")
  t:step_until(function()
    return hero.position.y > 170
  end)
  t:press("jump")
  t:step()
  t:equal(hero.tag, "jump")
  t:release("right")
  t:seconds(2)
  t:equal(hero.position.x, hero.home.x)
end)

test("reading a sign pauses the world", function(t)
  t:coin("play")
  t:one("hero").position = t:all("sign")[1].position
  t:press("read")
  t:seconds(2)
  t:ok(t.fleets:paused() and t:shows("Six gems are lost"))
end)
