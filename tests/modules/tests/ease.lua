local Ease = require "lib.ease"

test("lerp blends numbers and vectors; clamp and approach limit", function(t)
  t:equal({ Ease.lerp(10, 20, 1.5), Ease.lerp(vec(0, 4), vec(8, 0), 0.25) }, { 25, vec(2, 3) })
  t:equal({ Ease.clamp(-1, 0, 5), Ease.clamp(3, 0, 5), Ease.clamp(9, 0, 5) }, { 0, 3, 5 })
  t:equal({ Ease.approach(0, 10, 3), Ease.approach(0, -10, 3), Ease.approach(9, 10, 3) }, { 3, -3, 10 })
end)

test("every curve runs from 0 to 1 with no jump, and stays put outside", function(t)
  for _, family in ipairs { "quad", "cubic", "sine", "expo", "back", "elastic", "bounce" } do
    for _, way in ipairs { "in_", "out_", "in_out_" } do
      local curve = Ease[way .. family]
      t:equal({ curve(-1), curve(0), curve(1), curve(2) }, { 0, 0, 1, 1 })
      for step = 1, 1000 do
        t:near(curve(step / 1000), curve((step - 1) / 1000), 0.02, way .. family)
      end
    end
  end
end)

test("in starts slowly, out ends slowly, and back overshoots", function(t)
  t:equal({ Ease.in_quad(0.5), Ease.out_quad(0.5), Ease.in_out_quad(0.25) }, { 0.25, 0.75, 0.125 })
  t:ok(Ease.out_back(0.7) > 1)
end)
