local stage = require "tests.support.stage"

local function until_held(t, crystal, holder)
  t:step_until(function()
    return crystal.holder == holder
  end, 900)
end

test("a thief goes round the wall to a crystal, robs it, returns to its den and leaves it there", function(t)
  local put, cave = stage.set(t, stage.divided)
  local crystal, thief, steps = put("crystal", 10, 1), put("thief", 2, 1, { rest_time = 1 }), {}
  t:step_until(function()
    local step = thief.progress.action.name or thief.state
    steps[#steps + 1] = step ~= steps[#steps] and step ~= "errand" and step or nil
    return crystal.stashed and thief.state == "lurk"
  end, 1200)
  t:equal(steps, { "lurk", "move to loot", "rob", "move to home", "stash", "lurk" })
  t:ok(space.distance(crystal.position, thief.home) < 80 and stage.in_the_open(cave, crystal.position))
  t:seconds(4)
  t:equal({ crystal.holder, #thief.cargo }, { nil, 0 })
end)

test("a thief robs the ship's tail, which shuts the exit", function(t)
  local put = stage.set(t, stage.hall)
  local ship, crystal, exit = put("ship", 3, 4), put("crystal", 3, 4), put("exit", 10, 1)
  local thief = put("thief", 17, 4, { rest_time = 0.5 })
  t:step(3)
  t:equal({ ship.cargo, exit.open }, { { crystal }, true })
  until_held(t, crystal, thief)
  t:step()
  t:equal({ ship.cargo, exit.open }, { {}, false })
end)

test("a thief that is hit lets go and flees, and one that is killed drops its crystal too", function(t)
  local put = stage.set(t, stage.hall)
  local crystal, thief = put("crystal", 10, 4), put("thief", 17, 4, { rest_time = 0.5 })
  until_held(t, crystal, thief)
  thief:hurt(t.fleets, 1)
  t:step()
  t:equal({ thief.state, crystal.holder, crystal.stashed }, { "flee" })
  until_held(t, crystal, thief)
  thief:hurt(t.fleets, 1000)
  t:step(2)
  t:equal({ t:count("thief"), t:count("crystal"), crystal.holder }, { 0, 1 })
end)

test("a thief gives up a crystal that another reaches first, or that it cannot reach", function(t)
  local put = stage.set(t, stage.sealed)
  local crystal = put("crystal", 1, 1)
  local near, far = put("thief", 2, 2, { rest_time = 0.5 }), put("thief", 4, 3, { rest_time = 0.5 })
  local walled = put("thief", 7, 2, { rest_time = 0.5 })
  until_held(t, crystal, near)
  t:step(2)
  t:equal({ far.loot, walled.loot }, {})
end)

test("a crystal from the den scores less, and none scores twice", function(t)
  local put = stage.set(t, stage.hall)
  local expedition, ship = t:add("expedition"), put("ship", 3, 4)
  local crystal = put("crystal", 3, 4, { stashed = true })
  t:step(3)
  crystal:give_to(nil)
  t:step(3)
  t:equal({ crystal.holder, expedition.score }, { ship, crystal.stashed_points })
end)
