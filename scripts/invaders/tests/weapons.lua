local Field = require "lib.field"
local Stage = require "tests.support.stage"

test("the cannon moves either way, and stops at the sides", function(t)
  local cannon = t:add("cannon")
  for action, x in pairs { left = Field.left + 30, right = Field.right - 30 } do
    t:hold(action)
    t:seconds(4)
    t:release(action)
    t:equal(cannon.position.x, x)
  end
end)

test("it has one shot at a time, and fires the next when that has gone", function(t)
  t:add("cannon")
  t:hold("fire")
  for _ = 1, 120 do
    t:step()
    t:ok(t:count("shot") <= 1)
  end
  t:equal(t:sounds(), { "laser", "laser", "laser" })
end)

test("a shot kills one invader, even where two stand together", function(t)
  t:add("invader", { position = vec(500, 300) })
  t:add("invader", { position = vec(505, 300) })
  t:add("shot", { position = vec(502, 400) })
  t:seconds(1)
  t:equal({ t:count("invader"), t:count("score"), t:count("shot") }, { 1, 1, 0 })
end)

test("a shot passes between two columns", function(t)
  t:add("invader", { position = vec(500, 300) })
  t:add("invader", { position = vec(548, 300) })
  t:add("shot", { position = vec(524, 400) })
  t:seconds(1)
  t:equal(t:count("invader"), 2)
end)

---Every bomb of the next seconds, as its kind and where it began, with invaders that stand still.
local function watch_bombs(t, seconds)
  Stage.clear(t, "march")
  t:one("cannon").explode = function() end
  local seen, bombs = {}, {}
  for _ = 1, seconds * 60 do
    t:step()
    local falling = {}
    for _, bomb in ipairs(t:all("bomb")) do
      t:ok(not falling[bomb.kind], "one of each kind at a time")
      falling[bomb.kind] = true
      bombs[#bombs + 1] = not seen[bomb] and { kind = bomb.kind, at = bomb.position, speed = bomb.velocity.y } or nil
      seen[bomb] = true
    end
  end
  return bombs
end

test("three kinds of bomb drop, each from the lowest invader of a column, and one kind above the cannon", function(t)
  Stage.game_without(t, "saucer_maker")
  t:one("score_keeper").score = 9000
  t:one("cannon").position.x = 615
  for _, invader in ipairs(t:all("invader")) do
    if invader.column > 6 and invader.breed == "chomper" then
      t:remove(invader)
    end
  end
  local columns = { bomb = {}, aimed_bomb = {}, zigzag_bomb = {} }
  for _, bomb in ipairs(watch_bombs(t, 20)) do
    t:equal(bomb.at.y - 21, bomb.at.x > 512 and 300 or 396)
    columns[bomb.kind][bomb.at.x] = true
  end
  t:equal(columns.aimed_bomb, { [608] = true })
  for _, kind in ipairs { "bomb", "zigzag_bomb" } do
    t:ok(next(columns[kind], (next(columns[kind]))), kind .. " comes from several columns")
  end
end)

test("bombs come sooner at a higher score, and fall faster from the last eight", function(t)
  Stage.game_without(t)
  local early = watch_bombs(t, 10)
  t:one("score_keeper").score = 5000
  Stage.keep(t, 8)
  local late = watch_bombs(t, 10)
  t:ok(#late > 2 * #early)
  t:equal({ early[1].speed, late[#late].speed }, { 240, 300 })
end)

test("a shot that meets a bomb is stopped, and only the zigzag falls on", function(t)
  for kind, left in pairs { bomb = 0, aimed_bomb = 0, zigzag_bomb = 1 } do
    for gap = 100, 116 do
      Stage.clear(t, "bomb")
      t:add(kind, { position = vec(500, 300) })
      t:add("shot", { position = vec(503, 300 + gap) })
      t:step(10)
      t:equal({ t:count("shot"), t:count("bomb") }, { 0, left }, kind)
    end
  end
end)

test("a bomb wrecks the cannon, and one that misses ends at the ground", function(t)
  t:add("ground")
  local cannon = t:add("cannon")
  t:add("bomb", { position = cannon.position + vec(30, -100) })
  Stage.await_none(t, "bomb", 30)
  t:equal(t:count("cannon"), 1)
  t:add("bomb", { position = cannon.position + vec(15, -100) })
  Stage.await_none(t, "bomb", 30)
  t:equal({ t:count("cannon"), t:count("wreck") }, { 0, 1 })
end)
