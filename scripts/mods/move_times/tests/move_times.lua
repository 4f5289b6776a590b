local tap = require "tests.support.tap"

local function move(t, milliseconds)
  t:stall(milliseconds)
  tap(t, "end_turn")
  t:step()
end

test("each clock shows its player's last three moves, without one that was taken back", function(t)
  t:coin("match", { time = 300000 })
  tap(t, "end_turn")
  for seconds = 1, 8 do
    move(t, seconds * 1000)
  end
  t:ok(t:shows("3.0 s   5.0 s   7.0 s") and t:shows("4.0 s   6.0 s   8.0 s") and not t:shows("1.0 s"))
  tap(t, "pause", "take_back")
  t:ok(t:shows("2.0 s   4.0 s   6.0 s") and not t:shows("8.0 s"))
end)
