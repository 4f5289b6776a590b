local Stage = require "tests.support.stage"

test("space is 1024 by 768 and wraps", function(t)
  t:equal({ space.width, space.height, space.wraps }, { 1024, 768, true })
end)

test("the slug shows the keys and the ten best over drifting rocks, with no ship", function(t)
  store.set("high_scores", { { score = 4200, name = "ADA" } })
  t:coin("slug")
  t:seconds(5)
  t:ok(t:count("asteroid") > 0)
  t:equal(t:count("ship"), 0)
  for _, text in ipairs({ "ADA", "4200", "10 ", "SPACE", "FIRE", "UP/W", "BLITZ", "PRESS ENTER" }) do
    t:ok(t:shows(text), text)
  end
end)

test("the keys shown are the keys bound", function(t)
  t:edit("game.lua", 'fire = { "space"', 'fire = { "left_ctrl"')
  t:coin("slug")
  t:step()
  t:ok(t:shows("LEFT CTRL") and not t:shows("SPACE/"))
end)

test("stars are drawn behind everything", function(t)
  t:add("asteroid")
  local field = t:add("star_field")
  t:step()
  local drawn = t:drawn()
  t:equal(#drawn, field.count + 1)
  t:near(drawn[1].at, field.stars[1], 0.01)
end)

for action, players in pairs({ start = 1, start_two = 2 }) do
  test(("%s begins a game for %d, and does nothing during one"):format(action, players), function(t)
    t:coin("slug")
    Stage.tap(t, action)
    t:equal({ t:count("game_over"), t:count("score_keeper") }, { 0, players })
    Stage.await(t, "ship")
    t:equal({ t:count("asteroid"), t:count("thumper"), t:count("saucer_maker") }, { 4, 1, 1 })
    Stage.tap(t, action)
    t:equal(t:count("ship"), 1)
  end)
end

test("no_asteroids has a ship and saucers, and no rocks", function(t)
  t:coin("no_asteroids")
  Stage.await(t, "saucer")
  t:equal({ t:count("ship"), t:count("asteroid") }, { 1, 0 })
end)

local MOVING = { "asteroid", "missile", "ship", "saucer", "explosion", "fragment" }
local UNSEEN = { "score", "score_keeper", "ship_maker", "wave_maker", "saucer_maker", "thumper", "blitz_referee" }

test("every kind works alone, with no fields", function(t)
  for _, kinds in ipairs({ MOVING, UNSEEN, { "game_over", "star_field" } }) do
    for _, kind in ipairs(kinds) do
      Stage.clear(t)
      t:equal(t:add(kind).kind, kind)
      t:seconds(8)
    end
  end
end)

test("a given position and velocity are kept", function(t)
  for _, kind in ipairs(MOVING) do
    local flyer = t:add(kind, { position = vec(12, 34), velocity = vec(-5, 6) })
    t:equal({ flyer.position, flyer.velocity }, { vec(12, 34), vec(-5, 6) }, kind)
  end
end)

test("a click anywhere on the title starts the selected game", function(t)
  t:coin("slug")
  t:point(vec(900, 60))
  Stage.tap(t, "title_click")
  t:step()
  t:equal({ t:count("game_over"), t:count("ship_maker") }, { 0, 1 })
end)

test("a mod's colour for the ship shows under every coin", function(t)
  t:edit("ship.lua", "color = Art.players[1]", 'color = "#123456"')
  for _, coin in ipairs { "quarter", "deluxe", "co_op", "two_player", "blitz", "no_asteroids" } do
    Stage.quiet_game(t, coin)
    Stage.await(t, "ship")
    t:seconds(1)
    for _, ship in ipairs(t:all("ship")) do
      local shown = false
      for _, figure in ipairs(t:drawn()) do
        shown = shown or figure.color == "#123456ff" and space.distance(figure.at, ship.position) < ship.radius
      end
      t:ok(shown, coin)
    end
  end
end)
