local Stage = require "tests.support.stage"

test("deluxe has music, which rises for a boss and ends with the game", function(t)
  t:coin("deluxe")
  local song = t:one("deluxe_music").song
  t:step()
  t:equal({ t:music(), song.intensity }, { "deluxe", 0 })
  Stage.await(t, "ship")
  t:add("deluxe_boss")
  t:step(2)
  t:ok(song.intensity > 0.7)
  t:add("game_over")
  t:step(2)
  t:equal(t:music(), nil)
end)

test("the classic game has no music, even straight after deluxe", function(t)
  t:coin("deluxe")
  t:step()
  t:coin("quarter")
  t:step()
  t:equal(t:music(), nil)
end)
