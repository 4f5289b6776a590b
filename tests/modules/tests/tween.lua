local Tween = require "lib.tween"

local function run(tweens, cycles, ...)
  for _ = 1, cycles do
    tweens:tick(space.dt, ...)
  end
end

test("numbers, vectors and colours glide, and end exactly on their goals", function(t)
  local thing = { size = 0, at = vec(0, 0), color = "#000000" }
  local tweens = Tween.new(thing)
  tweens:to(1, { size = 0.3, at = vec(10, 20), color = "#646464" })
  run(tweens, 30)
  t:near(thing.size, 0.15)
  t:near(thing.at, vec(5, 10))
  t:equal(thing.color, "#323232ff")
  run(tweens, 30)
  t:equal(thing, { size = 0.3, at = vec(10, 20), color = "#646464" })
  t:ok(not tweens:busy())
end)

test("a delayed tween starts from where the one before it ended", function(t)
  local thing = { x = 0 }
  local tweens = Tween.new(thing)
  tweens:to(1, { x = 100 })
  tweens:to(1, { x = 0 }, { delay = 1, ease = "in_quad" })
  run(tweens, 90)
  t:near(thing.x, 75)
end)

test("a newer tween takes over only the fields that it shares", function(t)
  local thing = { x = 0, y = 0 }
  local tweens = Tween.new(thing)
  tweens:to(2, { x = 100, y = 100 })
  run(tweens, 60)
  tweens:to(0.1, { x = -5 })
  run(tweens, 60)
  t:equal(thing, { x = -5, y = 100 })
end)

test("after calls once, on the exact cycle, with what tick was given; it may ask again", function(t)
  local thing, calls = {}, {}
  local tweens = Tween.new(thing)
  function thing:ring(word)
    calls[#calls + 1] = word
    tweens:after(0, "ring")
  end
  tweens:after(3, "ring")
  run(tweens, 179, "early")
  run(tweens, 1, "due")
  run(tweens, 1, "again")
  t:equal(calls, { "due", "again" })
end)

test("a chain keeps time, however each link is split between delay and glide", function(t)
  local beat = 60 / 128
  for _, delay in ipairs { 0, 0.11, beat } do
    local dancer = { beats = -1 }
    local tweens = Tween.new(dancer)
    function dancer:step()
      self.beats = self.beats + 1
      tweens:to(beat - delay, {}, { delay = delay, done = "step" })
    end
    dancer:step()
    -- A link that is all delay ends in the cycle after that.
    run(tweens, delay == beat and 3601 or 3600)
    t:equal(dancer.beats, 128)
  end
end)

test("cancel stops one or all, where they are", function(t)
  local thing = { x = 0, y = 0 }
  local tweens = Tween.new(thing)
  local job = tweens:to(1, { x = 60 }, { done = error })
  tweens:to(1, { y = 60 })
  run(tweens, 10)
  tweens:cancel(job)
  run(tweens, 10)
  tweens:cancel()
  run(tweens, 60)
  t:near(vec(thing.x, thing.y), vec(10, 20))
end)

test("through a reload a tween keeps its place, and after runs the new method", function(t)
  t:write(
    "fuse.lua",
    [[local Tween = require "lib.tween"
    local Fuse = { length = 60 }
    function Fuse:init()
      self.tweens = Tween.new(self)
      self.tweens:to(1, { length = 0 }, { done = "bang" })
    end
    function Fuse:tick(dt, fleets) self.tweens:tick(dt, fleets) end
    function Fuse:bang() self.said = "old" end
    return Fuse]]
  )
  local fuse = t:add("fuse")
  t:step(40)
  t:edit("fuse.lua", '"old"', '"new"')
  t:step(19)
  t:near(fuse.length, 1)
  t:step()
  t:equal(fuse.said, "new")
end)

test("mistakes are refused when the tween is made", function(t)
  local tweens = Tween.new { x = 0 }
  for text, arguments in pairs {
    ["the owner's z must be a number, got nil"] = { 1, { z = 1 } },
    ["ease must be the name of a curve"] = { 1, { x = 1 }, { ease = "lerp" } },
    ['no field "easing"'] = { 1, { x = 1 }, { easing = "linear" } },
    ['methods, got "nope"'] = { 1, {}, { done = "nope" } },
    ["seconds must be a number"] = { -1, {} },
  } do
    t:fails(function()
      tweens:to(unpack(arguments))
    end, text)
  end
  t:ok(not tweens:busy())
end)
