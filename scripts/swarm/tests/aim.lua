local palette = require "lib.palette"

local function ship_at_400(t, fields)
  fields = fields or {}
  fields.position, fields.angle = vec(400, 400), 0
  return t:add("ship", fields)
end

local function next_shot(t)
  for _, shot in ipairs(t:all("shot")) do
    t:remove(shot)
  end
  t:step_until(function()
    return t:count("shot") > 0
  end, 20)
  return t:one("shot").velocity:normalized()
end

test("the mouse aims, and leaves the steering alone", function(t)
  local ship = ship_at_400(t)
  t:point(vec(400, 100))
  t:hold("wild_fire")
  t:near(next_shot(t), vec(0, -1))
  t:hold("thrust")
  t:seconds(0.5)
  t:ok(ship.angle == 0 and ship.velocity.x > 100 and ship.velocity.y == 0)
  t:ok(next_shot(t).x < 0)
end)

test("a mouse that is left alone stops aiming, unless its button is down", function(t)
  ship_at_400(t)
  t:point(vec(400, 100))
  t:hold("wild_fire")
  t:seconds(6)
  t:release("wild_fire")
  t:hold("fire")
  t:near(next_shot(t), vec(0, -1))
  t:seconds(5)
  t:near(next_shot(t), vec(1, 0))
end)

test("the right stick aims at any angle and fires, and takes over from the mouse", function(t)
  ship_at_400(t)
  t:point(vec(400, 100))
  t:step()
  t:tilt("wild_aim_left", 0.6)
  t:tilt("wild_aim_down", 0.3)
  t:near(next_shot(t), vec(-2, 1):normalized(), 0.03)
  t:tilt("wild_aim_left", 0)
  t:tilt("wild_aim_down", 0)
  t:hold("fire")
  t:near(next_shot(t), vec(1, 0))
end)

test("direct steering is chosen on the title and remembered, and flying down is then no pulse", function(t)
  t:coin("title", { boids = 10 })
  for _, action in ipairs { "thrust", "right" } do
    t:press(action)
    t:step()
  end
  t:ok(t:shows("ARROWS or W/A/S/D fly"))
  t:coin("play", { boids = 10 })
  local ship = t:one("ship")
  t:hold("wild_down")
  t:hold("pulse")
  t:seconds(0.5)
  t:ok(ship.velocity.y > 100 and ship.velocity.x == 0 and ship.charge == 1)
  t:press("wild_pulse")
  t:step()
  t:ok(ship.charge < 1)
end)

test("nothing of the ship is red while it is being stung", function(t)
  local ship = ship_at_400(t, { shield = 10 })
  ship:damage(4)
  t:step()
  t:ok(ship.hurt > 0 and #t:drawn() > 2)
  for _, figure in ipairs(t:drawn()) do
    t:ok(figure.color:sub(1, 7) ~= palette.rage)
  end
end)

test("the gauges lie on a strip that covers the flock, under the ship", function(t)
  t:coin("play", { boids = 10 })
  t:step()
  local boid, keeper, ship = t:all("boid")[1], t:one("score_keeper"), t:one("ship")
  t:ok((boid.layer or 0) < keeper.layer and keeper.layer < ship.layer)
  local strips = 0
  for _, figure in ipairs(t:drawn()) do
    local across = figure.figure == "fill_rect" and figure.size.x == space.width and figure.at == vec(0, 0)
    strips = strips + (across and tonumber(figure.color:sub(8), 16) >= 240 and 1 or 0)
  end
  t:equal(strips, 1)
end)

test("a click on the title's menu starts a game", function(t)
  t:coin("title", { boids = 10 })
  t:step()
  for _, figure in ipairs(t:drawn()) do
    if figure.text == "PLAY" then
      t:point(figure.at + vec(0, 5))
    end
  end
  t:press("wild_fire")
  t:step()
  t:equal({ t:count("title"), t:count("ship") }, { 0, 1 })
end)
