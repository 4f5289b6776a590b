local depths = require "lib.depths"

local function leave(t)
  local ship, expedition = t:one("ship"), t:one("expedition")
  for _, crystal in ipairs(t:all("crystal")) do
    crystal:give_to(ship)
  end
  ship.position = t:one("exit").position
  t:step_until(function()
    return expedition.over
  end, 120)
end

local function die(t)
  t:one("ship"):hurt(t.fleets, 1000)
  t:seconds(3)
end

test("the title shows the rules, the keys and the best scores", function(t)
  store.set("high_scores", { { score = 4321, name = "ZED" } })
  t:coin("title")
  t:step()
  for _, text in ipairs { "greatest threat", "ARROWS or W A S D", "SPACE or J", "ZED", "4321", "ENTER to descend" } do
    t:ok(t:shows(text), text)
  end
end)

test("the exit is shut until the ship has every crystal", function(t)
  t:coin("descend")
  local ship = t:one("ship")
  ship.position = t:one("exit").position
  t:step(10)
  t:equal({ ship.exit, t:one("exit").open }, { nil, false })
end)

test("the exit leads deeper, with the score, a bonus and some repairs", function(t)
  t:coin("descend", { score = 1000, health = 40 })
  leave(t)
  local expedition = t:one("expedition")
  t:equal({ expedition.depth, expedition.score }, { 2, 1000 + expedition.bonus })
  t:equal(t:one("ship").health, 40 + expedition.rest_health)
  t:ok(expedition.bonus > expedition.exit_points)
end)

test("a wreck ends the game, takes initials, and starts again from the top", function(t)
  t:coin("descend", { depth = 2, score = 1234 })
  die(t)
  t:ok(t:shows("LOST IN THE DARK") and t:shows("initials"))
  t:type("abc")
  t:step()
  t:press("start")
  t:seconds(1)
  t:equal(store.get("high_scores"), { { score = 1234, name = "ABC" } })
  t:ok(t:shows("ABC"))
  t:press("start")
  t:step()
  t:equal({ t:one("expedition").depth, t:one("expedition").score, t:one("ship").health }, { 1, 0, 100 })
end)

test("leaving the last cavern wins, and the title comes back", function(t)
  t:coin("descend", { depth = #depths })
  leave(t)
  t:seconds(1)
  t:ok(t:shows("THE HEART IS YOURS"))
  t:equal(store.get("high_scores")[1].score, t:one("expedition").score)
  t:press("start")
  t:seconds(1)
  t:press("flare")
  t:step()
  t:equal(t:count("title"), 1)
end)

test("a game that was rewound in an earlier cavern enters no high score", function(t)
  t:coin("descend")
  t:mark_rewound()
  leave(t)
  die(t)
  t:ok(t:shows("rewound") and not t:shows("initials"))
  t:equal(store.get("high_scores"), nil)
end)
