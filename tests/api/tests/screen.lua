local function drawn(t, draw)
  t:add("puppet", { on_draw = draw })
  t:step()
  return t:drawn()
end

test("colours are names or hex, and white by default", function(t)
  local items = drawn(t, function(screen)
    screen:line(vec(1, 2), vec(3, 4))
    screen:circle(vec(1, 2), 5, "RebeccaPurple")
    screen:fill_circle(vec(1, 2), 5, "#102030")
    screen:rect(vec(1, 2), vec(3, 4), "#10203040")
    screen:fill_rect(vec(1, 2), vec(3, 4), "red")
  end)
  local at = vec(1, 2)
  t:equal(items, {
    { figure = "line", at = at, to = vec(3, 4), color = "#ffffffff" },
    { figure = "circle", at = at, radius = 5, color = "#663399ff" },
    { figure = "fill_circle", at = at, radius = 5, color = "#102030ff" },
    { figure = "rect", at = at, size = vec(3, 4), color = "#10203040" },
    { figure = "fill_rect", at = at, size = vec(3, 4), color = "#ff0000ff" },
  })
end)

test("a shape is scaled, turned and placed", function(t)
  local outline = shape { { 1, 0 }, vec(0, 2) }
  local items = drawn(t, function(screen)
    screen:shape(outline, vec(100, 100), math.pi / 2, 10)
    screen:fill_shape(outline, vec(100, 100))
  end)
  t:equal(items[1].points, { vec(100, 110), vec(80, 100) })
  t:equal({ items[2].figure, items[2].points }, { "fill_shape", { vec(101, 100), vec(100, 102) } })
end)

test("a sprite is as wide as its longest row", function(t)
  local picture = sprite { "#", "..#" }
  local items = drawn(t, function(screen)
    screen:sprite(picture, vec(5, 5), 4)
  end)
  t:equal({ picture.width, picture.height, items[1].scale }, { 3, 2, 4 })
end)

test("text takes numbers, and can be measured", function(t)
  drawn(t, function(screen)
    screen:text(1500.0, vec(0, 0))
    screen:text(math.floor(screen:text_width("four\nab", 10)) + 0.5, vec(0, 0))
  end)
  t:equal(t:texts(), { "1500", "35.5" })
end)

test("the camera and the fade last for the rest of one draw", function(t)
  local function dot(screen)
    screen:circle(vec(2000, 2000), 1)
  end
  t:add("puppet", {
    on_draw = function(screen)
      screen:camera(vec(2000, 2000))
      screen:fade(0.5)
      dot(screen)
    end,
  })
  local items = drawn(t, dot)
  t:equal({ items[1].at, items[1].color }, { vec(500, 400), "#ffffff80" })
  t:equal({ items[2].at, items[2].color }, { vec(2000, 2000), "#ffffffff" })
end)
