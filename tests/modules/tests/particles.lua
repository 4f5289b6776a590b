local Particles = require "lib.particles"

local function show(t, style)
  local sparks = Particles.new()
  sparks:burst(vec(500, 400), style)
  t:add("puppet", {
    update = function(dt)
      sparks:tick(dt)
    end,
    paint = function(screen)
      sparks:draw(screen)
    end,
  })
  return sparks
end

test("a spray stays inside its arc and its speed, and is gone in its time", function(t)
  local sparks = show(t, { count = 40, figure = "dot", angle = 1, arc = 0.5, seconds = 2, half_life = math.huge })
  t:step(30)
  t:equal(#t:drawn(), 40)
  for _, dot in ipairs(t:drawn()) do
    local flown = dot.at - vec(500, 400)
    t:near(flown:angle(), 1, 0.251)
    t:near(flown:length(), 66.7, 33.5)
  end
  t:step(91)
  t:equal({ sparks:count(), #t:drawn() }, { 0, 0 })
end)

test("gravity pulls them, colours take turns, and a ring grows", function(t)
  show(t, { count = 2, speed = 0, figure = "dot", gravity = vec(0, 900), color = { "red", "blue" }, ring = 50 })
  t:step(10)
  local ring, first, second = unpack(t:drawn())
  t:ok(ring.radius > 10 and ring.radius < 50)
  t:ok(first.at.y > 405)
  t:equal({ first.color:sub(1, 7), second.color:sub(1, 7) }, { "#ff0000", "#0000ff" })
end)

test("a set never holds more than its limit", function(t)
  t:equal(show(t, { count = 1e9, ring = 5 }):count(), Particles.most)
end)

test("a kind bursts once with its own fields, and leaves", function(t)
  t:write("puff.lua", 'return require("lib.particles").kind { count = 3, seconds = 0.2 }')
  t:add("puff", { position = vec(9, 9), count = 5 })
  t:step()
  t:equal(#t:drawn(), 5)
  t:step(12)
  t:equal(t:count("puff"), 0)
end)

test("a bad style is an error that names the field", function(t)
  for text, style in pairs {
    ['no field "colour"'] = { colour = "red" },
    ["speed must be like 200"] = { speed = { 1, 2 } },
    ["figure must be"] = { figure = "star" },
  } do
    t:fails(function()
      show(t, style)
    end, text)
  end
end)
