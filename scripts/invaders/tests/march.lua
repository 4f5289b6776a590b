local Field = require "lib.field"
local Stage = require "tests.support.stage"

local function places(t)
  local all = {}
  for index, invader in ipairs(t:all("invader")) do
    all[index] = invader.position
  end
  return all
end

test("a wave is 55 invaders in five rows, worth 10, 10, 20, 20 and 30 from the bottom", function(t)
  Stage.game_without(t, "bomber")
  Stage.clear(t, "march")
  local keeper, rows = t:one("score_keeper"), {}
  for _, invader in ipairs(t:all("invader")) do
    local before = keeper.score
    t:add("shot", { position = invader.position, velocity = vec(0, 0) })
    t:step(2)
    rows[invader.position.y] = (rows[invader.position.y] or 0) + keeper.score - before
  end
  t:equal(rows, { [204] = 330, [252] = 220, [300] = 220, [348] = 110, [396] = 110 })
end)

test("exactly one invader moves in each cycle, from the bottom left", function(t)
  Stage.game_without(t, "bomber")
  for cycle = 1, 120 do
    local expected, mover = places(t), (cycle - 1) % 55 + 1
    expected[mover] = expected[mover] + vec(6, 0)
    t:step()
    t:equal(places(t), expected)
  end
end)

test("the fewer they are, the faster they go, and the last is faster still to the right", function(t)
  for count, pixels in pairs { [20] = 6, [5] = 24, [1] = 180 } do
    Stage.game_without(t, "bomber")
    Stage.keep(t, count)
    local from = places(t)[1]
    t:step(20)
    t:equal(places(t)[1] - from, vec(pixels, 0))
  end
end)

test("at each side they all come down one step, once, and turn", function(t)
  Stage.game_without(t, "bomber")
  local march, start = t:one("march"), places(t)
  for turns, direction in ipairs { -1, 1 } do
    t:step_until(function()
      return march.direction == direction
    end)
    t:step(3 * 55 - 1)
    for index, at in ipairs(places(t)) do
      t:equal(at - start[index], vec(places(t)[1].x - start[1].x, 24 * turns))
      t:ok(at.x > Field.left + 18 and at.x < Field.right - 18)
    end
  end
end)

test("an invader that reaches the ground ends the game, whatever cannons are left", function(t)
  Stage.game_without(t, "bomber", "saucer_maker")
  Stage.keep(t, 1)
  t:one("cannon_maker"):grant(5)
  Stage.await(t, "game_over")
  t:equal({ t:one("invader").position.y, t:count("cannon") }, { Field.cannon_y, 0 })
  t:step()
  t:ok(t:shows("THEY LANDED"))
end)

test("each wave starts a step lower, down to just above new shields", function(t)
  Stage.game_without(t, "bomber")
  for wave = 2, 10 do
    local old = t:all("shield")[1]
    Stage.clear(t, "invader")
    t:equal(Stage.await(t, "invader"), 120)
    t:equal(places(t)[1].y, 396 + 24 * math.min(7, wave - 1))
    t:equal({ t:count("invader"), t:count("shield"), t:count("march"), t.fleets:has(old) }, { 55, 4, 1, false })
    t:step()
    t:equal(Stage.dots(t:all("shield")[2]), Stage.dots(old))
  end
end)

test("a note sounds for each round of steps, four in turn, and never more than ten a second", function(t)
  Stage.game_without(t, "bomber")
  local march, notes = t:one("march"), {}
  t:sounds()
  for round = 1, 6 do
    t:step(55)
    t:equal(t:sounds(), { "march" })
    notes[round] = march.note
  end
  t:equal(notes, { 1, 2, 3, 4, 1, 2 })
  Stage.keep(t, 1)
  t:seconds(1)
  t:equal(#t:sounds(), 10)
end)

test("they stand still while the cannon burns", function(t)
  Stage.game_without(t, "bomber")
  t:one("cannon"):explode(t.fleets)
  t:step()
  local before = places(t)
  t:seconds(1.5)
  t:equal(places(t), before)
end)
