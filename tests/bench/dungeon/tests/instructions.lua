-- Counts instructions: `flyers test tests/bench/dungeon`.
local generate = require("lib.dungeon").generate

local SEEDS = 10

test("the instructions grow in proportion to the cells", function(t)
  local usual
  for _, plan in ipairs { t:add("usual").plan, t:add("tenfold").plan, { width = 350, height = 307, rooms = 300 } } do
    local total, most = 0, 0
    for seed = 1, SEEDS do
      t:seed(seed)
      local cost = t:cost(function()
        generate(plan)
      end)
      total, most = total + cost, math.max(most, cost)
    end
    usual = usual or total
    local line = "%3d x %3d, %3d rooms: mean %8d, most %8d, %5.1f times the first"
    print(line:format(plan.width, plan.height, plan.rooms, total // SEEDS, most, total / usual))
    t:ok(total / usual < 1.3 * plan.rooms / 10)
  end
end)
