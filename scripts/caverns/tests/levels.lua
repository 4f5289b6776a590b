local Flooder = require("lib.dungeon").Flooder
local bot = require "tests.support.bot"
local depths = require "lib.depths"
local level = require "lib.level"
local stage = require "tests.support.stage"

test("over 200 seeds every cavern is connected, with its crystals, exit and enemies in reach", function(t)
  for seed = 1, 200 do
    local depth = seed % #depths + 1
    t:seed(seed)
    t:coin("descend", { depth = depth })
    local cave, reached, open = t:one("cave"), {}, 0
    for _, room in ipairs(cave.layout.rooms) do
      open = open + #room.cells
    end
    for cell in Flooder.new(cave.layout, cave:cell_at(t:one("ship").position)):in_any_room():flood() do
      reached[cell], open = true, open - 1
    end
    t:equal({ open, t:count("crystal"), t:count("exit") }, { 0, depths[depth].crystals, 1 }, "seed " .. seed)
    for _, body in ipairs(t:all("body")) do
      t:ok(reached[cave:cell_at(body.position)], ("seed %d: %s"):format(seed, body.kind))
    end
  end
end)

test("the largest cavern, scenery and all, takes under a third of one call's budget", function(t)
  local cost = t:cost(function()
    level.seed(t.fleets, { depth = #depths })
  end)
  t:ok(cost < 10e6 / 3, "it took " .. cost)
end)

test("each cavern is larger and better guarded than the last", function(t)
  local cells, guards = 0, 0
  for depth = 1, #depths do
    t:coin("descend", { depth = depth })
    t:ok(#t:one("cave").layout.cells > cells and t:count("guard") > guards)
    cells, guards = #t:one("cave").layout.cells, t:count("guard")
  end
  t:fails(function()
    t:coin("descend", { depth = 99 })
  end, "depth must be from 1 to")
end)

test("a bot starts from the title and finishes two caverns, and nothing is ever inside the rock", function(t)
  t:coin("title")
  t:press("start")
  t:step()
  for depth = 1, 2 do
    local cave, turn = t:one("cave"), 0
    t:equal(t:one("expedition").depth, depth)
    bot.play(t, bot.styles.tactician, function()
      local bodies = t:all("body")
      t:ok(#bodies < 90, "flyers are piling up")
      for _ = 1, 3 do
        turn = turn + 1
        local body = bodies[turn % #bodies + 1]
        t:ok(stage.in_the_open(cave, body.position), body.kind .. " is in the rock")
      end
    end)
  end
  t:equal(t:one("expedition").depth, 3)
  t:ok(t:one("expedition").score > 3000)
end)

test("the map holds only what the ship has been near", function(t)
  t:coin("descend", { depth = 3 })
  local map, cave, ship, exit = t:one("map"), t:one("cave"), t:one("ship"), t:one("exit")
  t:step(20)
  t:ok(map.seen[cave:cell_at(ship.position).index] and not map.seen[cave:cell_at(exit.position).index])
  ship.position = exit.position
  t:hold("map")
  t:step(20)
  t:ok(map.seen[cave:cell_at(exit.position).index])
  t:ok(t:shows("DEPTH 3/5  The Spore Gardens"))
end)
