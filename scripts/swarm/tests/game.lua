local Scores = require "lib.scores"
local bot = require "tests.support.bot"

local function heard(t, name)
  return table.concat(t:sounds(), " "):find(name) ~= nil
end

local function ship_at(t, x, y, fields)
  fields = fields or {}
  fields.position, fields.angle = vec(x, y), 0
  return t:add("ship", fields)
end

local function angry_boid(t, x, y, prey)
  local boid = t:add("boid", { position = vec(x, y), velocity = (prey.position - vec(x, y)):normalized() * 200 })
  boid.rage, boid.prey = 3, prey
  return boid
end

local function lose(t, score, mode)
  t:coin("play", { boids = 20 })
  t:one("score_keeper").mode = mode
  t:one("score_keeper").score = score
  t:one("ship"):damage(100)
  t:step_until(function()
    return t:count("game_over") == 1
  end)
  t:seconds(0.6)
end

test("the title shows the keys over a live flock, and starts either game", function(t)
  for action, boids in pairs { start = 2000, start_horde = 5000 } do
    t:coin("title", { boids = 50 })
    t:step()
    t:ok(t:shows("SPACE fire") and t:shows("ENTER to play") and t:count("boid") == 50)
    t:press(action)
    t:step()
    t:equal({ t:count("boid"), t:count("ship"), t:count("title") }, { boids, 1, 0 })
  end
end)

test("the ship turns, thrusts and glides to a stop", function(t)
  local ship = ship_at(t, 400, 400)
  t:hold("right")
  t:seconds(0.3)
  t:release("right")
  t:hold("thrust")
  t:seconds(1)
  t:release("thrust")
  t:ok(ship.position.y > 500 and ship.velocity:length() > 200)
  t:seconds(3)
  t:ok(ship.velocity:length() < 5)
end)

test("a shot takes three boids at most, and each scores once", function(t)
  local keeper = t:add("score_keeper")
  ship_at(t, 100, 400)
  for _ = 1, 5 do
    t:add("boid", { position = vec(400, 400), velocity = vec(0, 0) })
  end
  t:press("fire")
  t:seconds(0.7)
  t:equal({ t:count("boid"), t:count("shot"), keeper.score }, { 2, 0, 3 })
end)

test("a shot goes through more boids when one queen has the whole flock", function(t)
  for queens, pierce in ipairs { 8, 3 } do
    t:add("queen")
    t:equal(t:add("shot", { position = vec(0, 0), angle = 0 }).pierce, pierce, queens .. " queens")
  end
end)

test("a calm boid swerves round the ship, and an angry one stings it and dies", function(t)
  local ship = ship_at(t, 400, 400)
  local calm = t:add("boid", { position = vec(300, 403), velocity = vec(125, 0) })
  for _ = 1, 60 do
    t:step()
    t:ok(not space.touching(ship, calm))
  end
  local angry = angry_boid(t, 400, 300, ship)
  t:seconds(1)
  t:equal({ ship.shield, t.fleets:has(angry) }, { ship.max_shield - ship.sting, false })
end)

test("a queen warns, then turns the boids about her on the ship, for a while", function(t)
  local ship = ship_at(t, 100, 100)
  local queen = t:add("queen", { position = vec(800, 500), until_scream = 1.5 })
  t:seconds(1.45)
  t:ok(heard(t, "scream"))
  local boid = t:add("boid", { position = queen.position + vec(30, 0) })
  t:seconds(0.4)
  t:ok(boid.rage > 0 and boid.prey == ship)
  t:seconds(5)
  t:ok(boid.rage <= 0)
end)

test("the pulse ends rage, and must recharge", function(t)
  local ship = ship_at(t, 400, 400)
  local first = angry_boid(t, 400, 250, ship)
  t:press("pulse")
  t:seconds(0.3)
  t:ok(first.rage == 0 and first.fright > 0)
  angry_boid(t, 400, 250, ship)
  t:press("pulse")
  t:seconds(1)
  t:equal(ship.shield, ship.max_shield - ship.sting)
  t:seconds(ship.pulse_seconds)
  t:equal(ship.charge, 1)
end)

test("a queen falls after her health in shots and scores once, and touching her hurts", function(t)
  local keeper, ship = t:add("score_keeper"), ship_at(t, 100, 100)
  local queen = t:add("queen", { position = ship.position })
  for _ = 1, queen.health - 1 do
    queen:wound(t.fleets)
  end
  t:step()
  t:ok(t.fleets:has(queen) and ship.shield < ship.max_shield)
  t:add("shot", { position = queen.position, angle = 0 })
  t:add("shot", { position = queen.position, angle = 1 })
  t:step(2)
  t:equal({ t:count("queen"), keeper.score }, { 0, 1000 })
end)

test("each wave mends the ship and brings more and tougher queens, far from it", function(t)
  local ship = ship_at(t, 200, 700, { shield = 10 })
  t:add("wave_maker")
  local health = 0
  for wave = 1, 3 do
    t:step_until(function()
      return t:count("queen") > 0
    end)
    t:equal({ t:count("queen"), ship.shield }, { wave + 1, 10 + 25 * wave })
    t:near(ship.sting, 3 + 0.4 * (wave - 1))
    t:ok(t.fleets:first("queen").health > health)
    t:step()
    for _, queen in ipairs(t:all("queen")) do
      t:ok(space.distance(queen.position, ship.position) > 400)
      health = queen.health
      t:remove(queen)
    end
  end
end)

test("a lost game takes initials, lists them on the title, and can be played again", function(t)
  lose(t, 1234)
  t:type("ada")
  t:step()
  t:press("start")
  t:step(2)
  t:equal(Scores.read(), { { score = 1234, name = "ADA" } })
  t:ok(t:count("title") == 1 and t:shows("ADA"))
  t:press("start")
  t:step()
  t:equal({ t:count("ship"), t:one("score_keeper").score }, { 1, 0 })
end)

test("the horde has a table of its own, which the title shows while its menu is on the horde", function(t)
  t:coin("horde")
  lose(t, 1234, t:one("score_keeper").mode)
  t:type("ada")
  t:step()
  t:press("start")
  t:step(2)
  t:equal({ Scores.read(), store.get("high_scores_horde") }, { {}, { { score = 1234, name = "ADA" } } })
  t:ok(t:shows("HORDE SCORES") and t:shows("ADA"))
  t:press("thrust")
  t:step()
  t:ok(not t:shows("ADA"))
end)

test("a click anywhere on the title starts a game", function(t)
  t:coin("title", { boids = 20 })
  t:point(vec(900, 300))
  t:press("wild_fire")
  t:step()
  t:equal({ t:count("title"), t:count("ship") }, { 0, 1 })
end)

test("the ship is drawn in its own colour", function(t)
  t:add("ship", { color = "#123456" })
  t:step()
  t:equal({ t:drawn()[2].figure, t:drawn()[2].color }, { "fill_shape", "#123456ff" })
end)

test("a rewound game enters no high score, and says why", function(t)
  t:coin("play", { boids = 20 })
  t:mark_rewound()
  t:one("score_keeper").score = 1234
  t:one("ship"):damage(100)
  t:seconds(2.5)
  t:ok(t:shows("rewound") and #Scores.read() == 0)
  t:seconds(4)
  t:equal(t:count("title"), 1)
end)

test("a bot clears a wave with the keys alone, and another with the mouse, and nothing piles up", function(t)
  for _, style in ipairs { bot.styles.newcomer, bot.styles.daring } do
    t:coin("play", { boids = 120 })
    bot.play(t, style, function(time)
      return t:one("wave_maker").wave == 2 or time > 90
    end)
    t:ok(t:one("wave_maker").wave == 2 and t:one("score_keeper").score >= 2000 and t:count() < 150)
  end
end)
