local Stage = require "tests.support.stage"

test("an explosion replaces itself with spinning fragments that last 2 s", function(t)
  t:add("explosion")
  t:step()
  t:ok(t:count("fragment") > 2)
  t:equal(t:count(), t:count("fragment"))
  local fragment = t:all("fragment")[1]
  local angle = fragment.angle
  t:equal(Stage.await_none(t, "fragment"), 120)
  t:ok(fragment.angle ~= angle)
end)

test("fragments hurt nothing", function(t)
  for _, kind in ipairs({ "ship", "asteroid", "saucer", "missile" }) do
    Stage.clear(t)
    local flyer = Stage.still(t, kind)
    Stage.still(t, "fragment")
    Stage.still(t, "explosion", { style = "ship" })
    t:step(10)
    t:ok(t.fleets:has(flyer), kind)
  end
end)

test("a ship, a saucer and an asteroid leave different wreckage", function(t)
  local seen = {}
  for kind, style in pairs({ ship = "ship", saucer = "saucer", asteroid = "dust" }) do
    Stage.clear(t)
    Stage.still(t, kind):explode(t.fleets)
    Stage.await(t, "fragment", 3)
    local fragment = t:all("fragment")[1]
    t:equal(fragment.style, style)
    t:ok(not seen[fragment.outline] and not seen[fragment.color])
    seen[fragment.outline], seen[fragment.color] = true, true
  end
end)

test("an unknown style is an error that names it", function(t)
  t:fails(function()
    t:add("explosion", { style = "nova" })
  end, '"nova"')
end)
