local RED, WHITE, BLUE = "#ff0000ff", "#ffffffff", "#0000ff80"

local function sheet()
  return sprite { "r.w.", "..b.", "bw.r", "....", colors = { r = "red", b = BLUE } }
end

local function pixels(picture)
  local all = {}
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      all[#all + 1] = picture:pixel(x, y) or false
    end
  end
  return all
end

test("letters take their colours, and others are white or clear", function(t)
  t:equal(pixels(sprite { "ré .", "x", colors = { r = "red", ["é"] = BLUE } }), {
    RED,
    BLUE,
    false,
    false,
    WHITE,
    false,
    false,
    false,
  })
end)

test("a pixel outside the picture is nil, and a fraction falls in a pixel", function(t)
  local picture = sheet()
  t:equal({ picture:pixel(0.9, 0.9), picture:pixel(-0.1, 0), picture:pixel(4, 2), picture:pixel(0, 1e300) }, { RED })
end)

test("frames go row by row, and a part of a part counts from its own corner", function(t)
  local frames = sheet():frames(2, 2)
  t:equal(#frames, 4)
  t:equal(pixels(frames[2]), { WHITE, false, BLUE, false })
  t:equal(pixels(frames[3]), { BLUE, WHITE, false, false })
  t:equal(pixels(frames[4]:cut(1, 0, 1, 1)), { RED })
  t:equal(pixels(sprite({ "#..#" }):frames(2, 1)[2]), { false, WHITE })
end)

test("a part outside its sheet is refused", function(t)
  local picture = sheet()
  for message, mistake in pairs {
    ["2 x 1 pixels at 3, 0 reach outside the sheet, which is 4 x 4"] = { picture.cut, 3, 0, 2, 1 },
    ["x should be a whole number from 0 up"] = { picture.cut, -1, 0, 2, 1 },
    ["a frame of 5 x 1 reaches outside the sheet"] = { picture.frames, 5, 1 },
    ["the height should be a whole number from 1 up"] = { picture.frames, 2, 0.5 },
  } do
    t:fails(function()
      mistake[1](picture, table.unpack(mistake, 2))
    end, message)
  end
end)

test("only a copy can be changed, and its parts share its pixels", function(t)
  local original = sheet()
  t:fails(function()
    original:set(0, 0, "blue")
  end, "copy()")
  local own = original:copy()
  local corner, twin = own:cut(2, 2, 2, 2), own:copy()
  own:set(0, 0, nil)
  own:set(99, 0, "red")
  corner:set(0, 1, BLUE)
  t:equal({ own:pixel(0, 0) or false, own:pixel(2, 3), corner:pixel(1, 0) }, { false, BLUE, RED })
  t:equal(pixels(twin), pixels(sheet()))
  t:equal(pixels(original), pixels(sheet()))
end)

test("a sprite is drawn with a scale for each axis, an angle and its part", function(t)
  local frame = sheet():frames(2, 2)[2]
  t:add("puppet", {
    on_draw = function(screen)
      screen:sprite(frame, vec(5, 6), vec(-2, 3), "red", 0.5 + 2000 * math.pi)
    end,
  })
  t:step()
  local item = t:drawn()[1]
  t:equal({ item.scale, item.part }, { vec(-2, 3), { x = 2, y = 0, width = 2, height = 2 } })
  t:near(item.angle, 0.5)
end)

test("changing a pixel costs the same in a large picture", function(t)
  local rows = {}
  for y = 1, 1000 do
    rows[y] = ("#"):rep(1000)
  end
  local large = sprite(rows):copy()
  local cost = t:cost(function()
    for x = 0, 999 do
      large:set(x, 0, "red")
    end
  end)
  t:ok(cost < 50000, cost)
end)

test("frames may have a margin and gaps", function(t)
  local gapped = sprite { ".......", ".rr.gg.", ".......", ".bb.ww.", ".......", colors = { r = "red", b = "blue" } }
  local frames = gapped:frames(2, 1, 1, 1)
  t:equal({ #frames, frames[1]:pixel(1, 0), frames[3]:pixel(0, 0) }, { 4, "#ff0000ff", "#0000ffff" })
  t:fails(function()
    gapped:frames(2, 1, 6)
  end, "reaches outside the sheet")
end)
