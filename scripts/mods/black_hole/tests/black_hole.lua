local Stage = require "tests.support.stage"

local HOLE = vec(100, 400)

local function rock_near_hole(t, offset)
  t:add("black_hole", { position = HOLE })
  return t:add("asteroid", { size = "small", position = space.wrap(HOLE + offset), velocity = vec(0, 0) })
end

test("every coin brings one, and a whole attract screen runs round it", function(t)
  t:coin("slug")
  t:seconds(20)
  t:equal({ t:count("black_hole"), t:count("game_over"), t:count("star_field") }, { 1, 1, 1 })
end)

test("it pulls a rock in and destroys it, for no points", function(t)
  local keeper = t:add("score_keeper")
  rock_near_hole(t, vec(150, 0))
  t:seconds(3)
  t:equal({ t:count("asteroid"), keeper.score }, { 0, 0 })
end)

test("it pulls across the edge", function(t)
  local rock = rock_near_hole(t, vec(-150, 0))
  t:step()
  t:ok(rock.velocity.x > 0)
end)

test("it leaves alone what is out of reach", function(t)
  local rock = rock_near_hole(t, vec(400, 0))
  t:step()
  t:equal(rock.velocity, vec(0, 0))
end)

test("it pulls and swallows a kind that it has never heard of", function(t)
  t:write("crate.lua", "return { radius = 5, move = function(self, dt) space.drift(self, dt) end }")
  t:add("black_hole", { position = HOLE })
  local crate = t:add("crate", { position = HOLE + vec(0, 100), velocity = vec(0, 0) })
  t:step()
  t:ok(crate.velocity.y < 0)
  t:seconds(3)
  t:equal(t:count("crate"), 0)
end)

test("a ship under thrust can climb out", function(t)
  t:add("black_hole", { position = HOLE })
  local ship = t:add("ship", { position = HOLE + vec(130, 0) })
  t:hold("thrust")
  t:seconds(2)
  t:ok(space.distance(ship.position, HOLE) > 280)
end)

for _, coin in ipairs({ "co_op", "deluxe" }) do
  test(coin .. ": a ship appears out of its reach, and is swallowed if it strays", function(t)
    Stage.quiet_game(t, coin)
    Stage.await(t, "ship")
    local ship = t:all("ship")[t:count("ship")]
    t:seconds(3)
    t:equal(ship.velocity, vec(0, 0))
    ship.position = t:one("black_hole").position + vec(80, 0)
    t:seconds(2)
    t:ok(not t.fleets:has(ship))
  end)
end
