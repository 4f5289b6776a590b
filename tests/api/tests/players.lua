local function room_for(t, players)
  t:edit("game.lua", "wrap = true,", ("wrap = true, players = %d,"):format(players))
end

test("player 1 is here from the start, and a number stays its player's while others come and go", function(t)
  room_for(t, 3)
  t:equal(input.players(), { 1 })
  t:equal({ t:join(), t:join() }, { 2, 3 })
  t:fails(function()
    t:join()
  end, "the game is full")
  t:leave(2)
  t:step()
  t:equal(input.players(), { 1, 3 })
  t:equal(t:join(), 2)
end)

test("each player has every action, and plain input is anyone's", function(t)
  room_for(t, 3)
  t:hold("2:left")
  t:tilt("3:left", 0.3)
  t:tilt("up", 0.4)
  t:step()
  local first, second, third = input.player(1), input.player(2), input.player(3)
  t:equal({ first.down("left"), second.down("left"), second:pressed("left") }, { false, true, true })
  t:equal({ input.down("left"), input.down("1:left"), input.down("2:left") }, { true, false, true })
  t:equal({ third.value("left"), input.value("left"), input.value("up") }, { 0.3, 1, 0.4 })
  t:equal(first.stick("left", "right", "up", "down"), vec(0, -0.4))
  t:equal(second:stick("left", "right", "up", "down"), vec(-1, 0))
end)

test("a player who leaves lets go, and anyone's action ends only with the last who holds it", function(t)
  room_for(t, 2)
  t:hold("fire")
  t:hold("2:fire")
  t:step()
  t:leave(2)
  t:step()
  t:equal({ input.released("2:fire"), input.down("2:fire"), input.released("fire") }, { true, false, false })
  t:release("fire")
  t:step()
  t:ok(input.released("fire"))
end)

test("consuming a player's press leaves the others', and consuming anyone's leaves none", function(t)
  room_for(t, 3)
  for player = 1, 3 do
    t:press(player .. ":fire")
  end
  t:step()
  t:ok(input.player(2).consume("fire"))
  t:equal({ input.pressed("2:fire"), input.pressed("3:fire"), input.consume("fire") }, { false, true, true })
  t:equal({ input.pressed("1:fire"), input.pressed("3:fire") }, { false, false })
end)

test("a wrong player or action is named", function(t)
  room_for(t, 2)
  for text, mistake in pairs {
    ["players = 2"] = { input.player, 3 },
    ["count from 1"] = { input.down, "0:fire" },
    ["a whole number"] = { input.player, 1.5 },
    ['did you mean "fire"'] = { input.player(2).down, "fier" },
    ["space.look: there is no player 9"] = { space.look, vec(0, 0), 1, 0, 9 },
  } do
    t:fails(function()
      mistake[1](unpack(mistake, 2))
    end, text)
  end
  t:fails(function()
    input.player(1).down = nil
  end, "cannot be changed")
end)

test("a mistake in the settings for players says what is wanted", function(t)
  for settings, text in pairs {
    ["players = 9"] = "from 1 to 8",
    ["player_keys = { [2] = { fire = 'm' } }"] = "players = 1",
    ["players = 2, player_keys = { { fire = 'm' } }"] = "players from 2",
    ["players = 2, player_keys = { [2] = { fier = 'm' } }"] = 'did you mean "fire"',
    ["renamed = { shoot = 'zap' }"] = 'unknown action "zap"',
  } do
    t:fails(function()
      t:write("game.lua", "return { keys = { fire = 'space' }, " .. settings .. " }")
    end, text)
  end
end)

test("a player's own keys are named before those that a later player has too", function(t)
  local keys = "keys = { go = { 'up', 'w' } }, player_keys = { [2] = { go = { 'up', 'pad_up' } } }"
  t:write("game.lua", "return { players = 3, " .. keys .. " }")
  t:equal({ input.keys("go"), input.keys("1:go") }, { { "up", "w" }, { "w", "up" } })
  t:equal({ input.player(2).keys("go"), input.keys("3:go") }, { { "up" }, {} })
end)

test("an action's old name stands for its new one, and a name that only looks numbered is its own", function(t)
  t:write("game.lua", "return { players = 2, keys = { go = 'w', ['2:odd'] = 'x' }, renamed = { p2_go = '2:go' } }")
  t:press("p2_go")
  t:press("2:odd")
  t:step()
  t:equal({ input.pressed("2:go"), input.pressed("p2_go"), input.pressed("1:go") }, { true, true, false })
  t:ok(input.player(1).pressed("2:odd"))
end)

local function add_mark(t)
  local draw = "screen:text(tostring(screen.player), vec(500, 400))"
  t:write("mark.lua", "return { draw = function(_, screen) " .. draw .. " end }")
  t:add("mark")
end

test("step 7 runs for each player here who has a view, and once for the rest", function(t)
  room_for(t, 4)
  add_mark(t)
  t:join()
  t:join()
  space.look(vec(400, 400), 1, 0, 2)
  space.look(vec(0, 0), 1, 0, 4)
  t:step()
  t:equal({ t:texts(), t:texts(2), t:texts(3) }, { { "nil", "2" }, { "2" }, { "nil" } })
  t:equal({ t:drawn(1)[1].at, t:drawn(2)[1].at }, { vec(500, 400), vec(600, 400) })
  t:leave(1)
  t:leave(3)
  t:step()
  t:equal(t:texts(), { "2" })
  space.share_view(2)
  t:step()
  t:equal(t:texts(), { "nil" })
end)

test("each player's mouse is seen through their own look, and anyone's is the one that moved last", function(t)
  room_for(t, 2)
  space.look(vec(600, 400), 2, 0, 2)
  t:point(vec(10, 20))
  t:step()
  t:point(vec(520, 400), 2)
  t:step()
  t:equal({ input.player(1).pointer(), space.pointer(1) }, { vec(10, 20), vec(10, 20) })
  t:equal({ input.pointer(), space.pointer(2), space.pointer() }, { vec(520, 400), vec(610, 400), vec(610, 400) })
end)
