local Field = require "lib.field"
local Stage = require "tests.support.stage"

local function send(t, kind, x)
  t:add(kind, { position = vec(x, Field.shield_y + (kind == "shot" and 60 or -60)) })
  t:step(kind == "shot" and 10 or 30)
  local through = t:count(kind) == 1
  Stage.clear(t, kind)
  return through
end

test("a shot bites the bottom and a bomb the top, of that shield only", function(t)
  local shield, other = t:add("shield"), t:add("shield", { position = vec(300, Field.shield_y) })
  local top, bottom = Stage.dots(shield, 0, 7), Stage.dots(shield, 8, 15)
  t:ok(not send(t, "shot", Field.middle - 24))
  t:ok(Stage.dots(shield, 0, 7) == top and Stage.dots(shield, 8, 15) < bottom)
  bottom = Stage.dots(shield, 8, 15)
  t:ok(not send(t, "bomb", Field.middle + 20))
  t:ok(Stage.dots(shield, 0, 7) < top and Stage.dots(shield, 8, 15) == bottom)
  t:equal(Stage.dots(other), top + Stage.dots(t:add("shield"), 8, 15))
end)

for _, kind in ipairs { "shot", "bomb" } do
  test(("a few of %s in one place dig a hole, and the next goes through"):format(kind), function(t)
    local shield, sent = t:add("shield"), 0
    local whole = Stage.dots(shield)
    while not send(t, kind, Field.middle - 22) do
      sent = sent + 1
      assert(sent < 12, "no hole appears")
    end
    t:ok(sent >= 3 and Stage.dots(shield) > whole / 2)
  end)
end

test("an invader rubs out the dots under it, and no others", function(t)
  local shield = t:add("shield")
  local upper, lower = Stage.dots(shield, 0, 1), Stage.dots(shield, 2, 15)
  t:add("invader", { position = vec(Field.middle, Field.shield_y + 12 - 18) })
  t:step()
  t:equal({ Stage.dots(shield, 0, 1), Stage.dots(shield, 2, 15) }, { upper, lower - 12 * 8 })
end)
