local Animation = require "lib.animation"

local A, B, C = table.unpack(sprite({ "###" }):frames(1, 1))

---The frame after each of `count` ticks of a tenth of a second, with a `!` where the tick was true.
local function story(animation, count)
  local told = tostring(animation:frame())
  for _ = 1, count do
    told = told .. (animation:tick(0.1) and "!" or "") .. animation:frame()
  end
  return told
end

test("a clip runs in its direction, and comes round or ends", function(t)
  t:equal(story(Animation.new { A, B, C }, 7), "123!123!12")
  t:equal(story(Animation.new { A, B, C, direction = "reverse", repeats = 2 }, 8), "321321!111")
  t:equal(story(Animation.new { A, B, C, direction = "pingpong" }, 8), "1232!1232!1")
  t:equal(story(Animation.new { A, B, C, direction = "pingpong_reverse", repeats = 2 }, 6), "32123!33")
  t:equal(story(Animation.new { A, direction = "pingpong" }, 2), "1!1!1")
  t:equal(story(Animation.new { A, B, duration = { 0.3, 0.1 } }, 4), "1112!1")
end)

test("it keeps exact time at sixty cycles a second", function(t)
  local animation, rounds = Animation.new { A, B, duration = 0.125 }, 0
  for _ = 1, 3600 do
    rounds = rounds + (animation:tick(space.dt) and 1 or 0)
  end
  t:equal({ rounds, animation:frame() }, { 240, 1 })
end)

test("the same tag again goes on, and another starts afresh", function(t)
  local animation = Animation.new { run = { B, C }, die = { A, repeats = 1 } }
  t:equal({ animation.tag, animation:tick(5), animation.ended, animation:tick(5) }, { "die", true, true, false })
  animation:play("run")
  animation:tick(0.1)
  animation:play("run")
  t:ok(animation:sprite() == C and not animation.ended)
  animation:restart()
  t:ok(animation:sprite() == B)
end)

test("a wrong tag or clip is named", function(t)
  t:fails(function()
    Animation.new({ run = { A }, idle = { B } }):play("rnu")
  end, 'this animation has no tag "rnu"; its tags are idle, run')
  for message, source in pairs {
    ['frame 2 of the tag "run" must be a sprite, got 2'] = { run = { A, 2 } },
    ["the duration of frame 2 of the animation must be above 0"] = { A, B, duration = { 1 } },
    ['the animation has no field "speed"'] = { A, speed = 2 },
    ['unknown image "nobody"'] = "nobody",
  } do
    t:fails(function()
      Animation.new(source)
    end, message)
  end
end)
