local Menu = require "lib.menu"

local function open(t, actions)
  local level = { name = "level", choices = { "easy", "fair", "hard" }, value = "fair", hint = "How fast." }
  local menu, chosen = Menu.new({ "new_game", level, { name = "quit", label = "Leave" } }, actions), {}
  t:add("puppet", {
    update = function(dt)
      chosen[#chosen + 1] = menu:tick(dt)
    end,
    paint = function(screen)
      menu:draw(screen, vec(512, 300))
    end,
  })
  return menu, chosen
end

local function tap(t, ...)
  for _, action in ipairs { ... } do
    t:press(action)
    t:step(2)
  end
end

test("keys move round the list, and accept names the item", function(t)
  local _, chosen = open(t)
  tap(t, "start", "up", "start", "down", "down", "start")
  t:equal(chosen, { "new_game", "quit", "level" })
  t:ok(t:shows("NEW GAME") and t:shows("Leave") and t:shows("How fast."))
end)

test("left and right change only the selected item's choice", function(t)
  local menu = open(t)
  tap(t, "right")
  t:equal(menu:value("level"), "fair")
  tap(t, "down", "right", "right")
  t:ok(t:shows("LEVEL < easy >"))
end)

test("a held key repeats, and the game's own actions can be used", function(t)
  local _, chosen = open(t, { accept = "fire" })
  t:hold("down")
  t:seconds(0.45)
  tap(t, "start", "fire")
  t:equal(chosen, { "quit" })
end)

test("the mouse selects as it moves, and a click accepts or steps a choice, but not beside the menu", function(t)
  local menu, chosen = open(t, { click = "click" })
  t:point(vec(100, 310))
  tap(t, "click")
  t:point(vec(512, 348))
  tap(t, "click")
  t:equal({ chosen, menu:value("level") }, { {}, "hard" })
  t:point(vec(512, 386))
  t:step()
  t:equal(menu.selected, 3)
  tap(t, "down", "start", "click")
  t:equal(chosen, { "new_game", "quit" })
end)

test("a bad item is an error that says which", function(t)
  t:fails(function()
    Menu.new { "play", { name = "level", choices = { 1, 2 }, value = 3 } }
  end, "item 2: value must be one of its choices")
  t:fails(function()
    Menu.new({ "play" }):value("play")
  end, 'with choices, got "play"')
end)
