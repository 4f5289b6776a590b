local Stage = require "tests.support.stage"

test("every tenth invader to fall drops a capsule, which is lost on the ground", function(t)
  Stage.game_without(t, "bomber", "cannon_maker")
  t:seconds(1)
  for _, case in ipairs { { 9, 0 }, { 1, 1 } } do
    Stage.keep(t, t:count("invader") - case[1])
    t:step()
    t:equal(t:count("capsule"), case[2])
  end
  Stage.await_none(t, "capsule", 300)
end)

test("a cannon that catches one has three shots in the air, for a while", function(t)
  local cannon = t:add("cannon")
  t:add("capsule", { position = cannon.position })
  t:hold("fire")
  t:seconds(0.6)
  t:equal(t:count("shot"), 3)
  t:seconds(cannon.boost_seconds + 1)
  t:ok(t:count("shot") <= 1)
end)
