local Stage = require "tests.support.stage"

local CAST = {
  rock = { "asteroid", { size = "large" } },
  ship = { "ship" },
  ["large saucer"] = { "saucer", { size = "large" } },
  ["small saucer"] = { "saucer", { size = "small" } },
  ["ship's missile"] = { "missile", { owner = "ship" } },
  ["saucer's missile"] = { "missile", { owner = "saucer" } },
  ["mod's missile"] = { "missile", { owner = "turret" } },
}

local function orders(names)
  if #names == 1 then
    return { names }
  end
  local all = {}
  for index, first in ipairs(names) do
    local rest = { unpack(names) }
    table.remove(rest, index)
    for _, order in ipairs(orders(rest)) do
      all[#all + 1] = { first, unpack(order) }
    end
  end
  return all
end

---Puts them all on one spot, in every order of age.
local function meeting(names, dies, points)
  local outcome = dies and "all die" or "all live"
  test(("%s: %s and score %d, whichever is older"):format(table.concat(names, " + "), outcome, points), function(t)
    for _, order in ipairs(orders(names)) do
      Stage.clear(t)
      local keeper, flyers, rocks = t:add("score_keeper"), {}, 0
      for index, name in ipairs(order) do
        flyers[index] = Stage.still(t, unpack(CAST[name]))
        rocks = rocks + (name == "rock" and 1 or 0)
      end
      t:step()
      local context = table.concat(order, ", ")
      for _, flyer in ipairs(flyers) do
        t:equal(t.fleets:has(flyer), not dies, context)
      end
      t:equal(t:count("asteroid"), dies and 2 * rocks or rocks, context)
      t:step(2)
      t:equal(keeper.score, points, context)
    end
  end)
end

meeting({ "rock", "ship's missile" }, true, 20)
meeting({ "rock", "saucer's missile" }, true, 0)
meeting({ "rock", "mod's missile" }, true, 0)
meeting({ "rock", "ship" }, true, 0)
meeting({ "rock", "large saucer" }, true, 0)
meeting({ "ship", "large saucer" }, true, 0)
meeting({ "ship", "saucer's missile" }, true, 0)
meeting({ "ship", "ship's missile" }, true, 0)
meeting({ "large saucer", "ship's missile" }, true, 200)
meeting({ "small saucer", "ship's missile" }, true, 1000)
meeting({ "large saucer", "mod's missile" }, true, 0)
meeting({ "ship's missile", "saucer's missile" }, true, 0)
meeting({ "ship's missile", "mod's missile" }, true, 0)
meeting({ "ship's missile", "ship's missile" }, false, 0)
meeting({ "large saucer", "small saucer" }, false, 0)
meeting({ "rock", "ship's missile", "ship's missile" }, true, 20)
meeting({ "rock", "rock", "ship's missile" }, true, 40)
meeting({ "rock", "ship", "saucer's missile", "ship's missile" }, true, 20)
meeting({ "rock", "small saucer", "ship's missile", "ship's missile" }, true, 1020)

test("flyers collide when their circles touch, and not before", function(t)
  Stage.still(t, "asteroid")
  local ship = Stage.still(t, "ship", { position = Stage.spot + vec(64.5, 0) })
  t:step()
  t:equal(t:count("ship"), 1)
  ship.position = Stage.spot + vec(63.5, 0)
  t:step()
  t:equal(t:count("ship"), 0)
end)

test("flyers collide across the edges", function(t)
  Stage.still(t, "asteroid", { position = vec(10, 10) })
  Stage.still(t, "ship", { position = vec(1014, 760) })
  t:step()
  t:equal(t:count("ship"), 0)
end)

for _, kind in ipairs({ "asteroid", "missile", "ship", "saucer" }) do
  test(kind .. ": explode is safe to call twice", function(t)
    local flyer = Stage.still(t, kind)
    t:write("bomb.lua", "return { tick = function(b, _, f) b.victim:explode(f, b); b.victim:explode(f) end }")
    t:add("bomb", { victim = flyer })
    t:step()
    t:ok(not t.fleets:has(flyer))
    t:equal(t:count("explosion"), kind == "missile" and 0 or 1)
    t:step()
    t:equal({ t:count("explosion"), t:count("asteroid"), t:count("score") }, { 0, kind == "asteroid" and 2 or 0, 0 })
  end)

  test(kind .. ": a collision goes through explode, with the other flyer as its cause", function(t)
    local flyer = Stage.still(t, kind)
    local other = Stage.still(t, kind == "asteroid" and "ship" or "asteroid")
    local seen
    flyer.explode = function(_, _, cause)
      seen = cause
    end
    t:step()
    t:equal(seen, other)
    t:ok(t.fleets:has(flyer))
  end)
end
