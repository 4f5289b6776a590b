local function drawn(t, ...)
  for _, draw in ipairs { ... } do
    t:add("puppet", { on_draw = draw })
  end
  t:step()
  return t:drawn()
end

local function dot(screen)
  screen:fill_circle(vec(1, 2), 3)
end

test("a clip, a blend and a tint last until they are lifted or the draw ends", function(t)
  local function set_all(screen)
    screen:clip(vec(10, 20), vec(30, 40))
    screen:blend("add")
    screen:tint("red", 0.5)
  end
  local items = drawn(t, function(screen)
    set_all(screen)
    screen:camera(vec(0, 0), 2)
    dot(screen)
    screen:clip()
    screen:blend()
    screen:tint()
    dot(screen)
    set_all(screen)
  end, dot)
  local function settings(item)
    return { clip = item.clip, blend = item.blend, tint = item.tint }
  end
  t:equal(settings(items[1]), { clip = { at = vec(10, 20), size = vec(30, 40) }, blend = "add", tint = "#ff000080" })
  t:equal({ settings(items[2]), settings(items[3]) }, { {}, {} })
end)

test("a light and its cut go through the camera, and darkness fades", function(t)
  local items = drawn(t, function(screen)
    screen:camera(vec(0, 0), 2)
    screen:light(vec(10, 0), 50, "orange", shape { { 0, 0 }, { 5, 0 }, { 0, 5 } })
    screen:fade(0.5)
    screen:darken("#102030")
  end)
  local points = { vec(520, 400), vec(530, 400), vec(520, 410) }
  t:equal(items[1], { figure = "light", at = vec(520, 400), radius = 100, color = "#ffa500ff", points = points })
  t:equal({ items[2].figure, items[2].color }, { "darken", "#10203080" })
end)

test("text gives the size of the whole, however little is shown", function(t)
  local sizes = {}
  local items = drawn(t, function(screen)
    sizes[1] = screen:text("one two", vec(0, 0), 10)
    sizes[2] = screen:text("one two", vec(0, 0), 10, nil, { width = 60, shown = 2.7, align = "right" })
    sizes[3] = screen:text("one two", vec(0, 0), 10, nil, { width = screen:text_width("one two", 10) })
    sizes[4] = screen:text("one", vec(0, 0), 10, nil, { width = 0, shown = -1 })
    sizes[5] = screen:text("o\u{200b}n\u{ad}e\u{feff}", vec(0, 0), 10)
  end)
  for index, wanted in ipairs { vec(63, 10), vec(27, 27), vec(63, 10), vec(9, 44), vec(27, 10) } do
    t:near(sizes[index], wanted, 0.001)
  end
  t:equal({ items[2].width, items[2].shown, items[4].shown }, { 60, 2, 0 })
end)

test("a wrong mode, radius, shape or option is named", function(t)
  local at, errors = vec(0, 0), {}
  local calls = {
    ['did you mean "add"'] = { "blend", "ad" },
    ["the radius should be a finite number that is not negative"] = { "light", at, -1 },
    ["should be made by shape"] = { "light", at, 1, nil, {} },
    ["the size should be a vector"] = { "clip", at },
    ["the amount should be a finite number"] = { "tint", "red", "half" },
    ['did you mean "width"'] = { "text", "a", at, 9, nil, { widht = 5 } },
    ["width should be a number that is not negative"] = { "text", "a", at, 9, nil, { width = -5 } },
    ["options have names"] = { "text", "a", at, 9, nil, { "center" } },
  }
  drawn(t, function(screen)
    for wanted, call in pairs(calls) do
      errors[wanted] = select(2, pcall(screen[call[1]], screen, table.unpack(call, 2, 6))) or "no error"
    end
  end)
  for wanted in pairs(calls) do
    assert(errors[wanted]:find(wanted, 1, true), errors[wanted])
  end
end)
