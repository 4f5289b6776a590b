local Color = require "lib.color"

test("rgb rounds to bytes, and limits what is outside 0 to 1", function(t)
  t:equal({ Color.rgb(1, 0.5, 0), Color.rgb(2, -1, 0.2, 0.25) }, { "#ff8000ff", "#ff003340" })
end)

test("hsv goes round the wheel", function(t)
  local wheel = { "#ff0000ff", "#ffff00ff", "#00ff00ff", "#00ffffff", "#0000ffff", "#ff00ffff" }
  for sixth = -6, 12 do
    t:equal(Color.hsv(sixth / 6, 1, 1), wheel[sixth % 6 + 1])
  end
  t:equal({ Color.hsv(0.3, 0, 0.2), Color.hsv(0.05, 0.5, 0.8, 0) }, { "#333333ff", "#cc856600" })
end)

test("mix blends opacity too, and stops at its ends", function(t)
  t:equal(Color.mix("#000000", "#FF804000", 0.5), "#80402080")
  t:equal({ Color.mix("#102030", "#ffffff", -1), Color.mix("#102030", "#ffffff", 2) }, { "#102030ff", "#ffffffff" })
end)

test("mix takes colours by name", function(t)
  t:equal({ Color.mix("red", "blue", 0.5), Color.mix("transparent", "gold", 0) }, { "#800080ff", "#00000000" })
end)

test("parts undoes rgb", function(t)
  t:equal(Color.rgb(Color.parts("#12abef7f")), "#12abef7f")
end)

test("a bad argument is an error that names it", function(t)
  t:fails(function()
    Color.rgb(1, 0 / 0, 0)
  end, "green must be a finite number")
  t:fails(function()
    Color.mix("#000000", "#12345", 0)
  end, "the second colour must be a colour")
end)
