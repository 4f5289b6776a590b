local Stage = require "tests.support.stage"

local function shoot(t, boss, times)
  for _ = 1, times do
    t:add("missile", { owner = "ship", position = boss.position })
  end
  t:step()
end

local function run_to_act(t, boss, act)
  t:step_until(function()
    return boss.act == act
  end)
end

test("one boss arrives, and with no ship it holds its fire", function(t)
  t:coin("slug")
  t:remove(t:one("saucer_maker"))
  for _ = 1, 30 do
    t:seconds(0.5)
    t:equal(t:count("missile"), 0)
  end
  t:equal(t:count("boss"), 1)
end)

test("it goes through its script and starts again", function(t)
  local boss = t:add("boss")
  for _, act in ipairs({ 2, 3, 4, 1 }) do
    run_to_act(t, boss, act)
  end
  t:equal(boss.health, boss.full_health)
end)

test("its volley kills a ship that sits still", function(t)
  local boss = t:add("boss")
  run_to_act(t, boss, 2)
  t:add("ship", { position = boss.position + vec(0, 250) })
  t:seconds(2)
  t:equal(t:count("ship"), 0)
end)

test("it dies when its health is gone, and scores once", function(t)
  local keeper, boss = t:add("score_keeper"), t:add("boss")
  shoot(t, boss, boss.full_health - 1)
  t:equal(t:count("boss"), 1)
  shoot(t, boss, 3)
  t:step(2)
  t:equal({ t:count("boss"), keeper.score }, { 0, 5000 })
end)

test("after a reload it keeps its wounds and its place, and runs the new code", function(t)
  local boss = t:add("boss")
  shoot(t, boss, 4)
  run_to_act(t, boss, 2)
  t:step(10)
  t:edit("boss.lua", "for _ = 1, 3 do", "self.edited = true\n  for _ = 1, 3 do")
  t:equal({ boss.act, boss.health }, { 2, boss.full_health - 4 })
  run_to_act(t, boss, 3)
  t:ok(boss.edited)
end)

for _, coin in ipairs({ "co_op", "deluxe" }) do
  test(coin .. ": the boss comes, and the ship can hurt it", function(t)
    Stage.quiet_game(t, coin)
    Stage.await(t, "ship")
    local ship = t:all("ship")[t:count("ship")]
    Stage.await(t, "boss")
    local boss = t:one("boss")
    boss.position = ship.position + vec(0, -120)
    t:press(ship.pilot_actions.fire)
    t:seconds(0.3)
    t:equal(boss.health, boss.full_health - 1)
  end)
end
