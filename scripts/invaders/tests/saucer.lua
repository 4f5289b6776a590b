local Field = require "lib.field"
local Stage = require "tests.support.stage"

test("a saucer comes every 25 s and crosses once, but not with fewer than eight invaders", function(t)
  Stage.game_without(t, "bomber")
  Stage.clear(t, "march")
  t:equal(Stage.await(t, "saucer"), 25 * 60)
  t:ok(t:one("saucer").position.x < Field.left)
  t:near(Stage.await_none(t, "saucer"), 6 * 60, 2)
  Stage.keep(t, 7)
  t:seconds(21)
  t:equal(t:count("saucer"), 0)
end)

test("it is worth from 50 to 300 by the count of shots, and the 8th and 23rd earn 300", function(t)
  local keeper, earned = t:add("score_keeper"), {}
  t:add("invader", { position = vec(200, 300) })
  t:add("saucer_maker")
  for shot = 1, 24 do
    local before = keeper.score
    t:add("saucer", { position = vec(500, Field.saucer_y) })
    t:add("shot", { position = vec(510, Field.saucer_y + 60) })
    t:step(8)
    earned[shot] = keeper.score - before
    t:ok(earned[shot] >= 50 and earned[shot] <= 300 and t:shows(tostring(earned[shot])))
    t:equal(earned[shot] == 300, shot == 8 or shot == 23)
  end
end)
