local Timer = require "lib.timer"

test("a timer runs out on the exact cycle, and stays done until it is reset", function(t)
  for _, cycles in ipairs({ 1, 36, 60, 127, 420 }) do
    local timer = Timer.new(cycles / 60)
    for cycle = 1, cycles + 2 do
      t:equal(timer:tick(space.dt), cycle >= cycles)
    end
    timer:reset()
    t:ok(not timer:done())
  end
end)

test("it reports its progress and what remains", function(t)
  local timer = Timer.new(4)
  timer:tick(1)
  t:equal({ timer:progress(), timer:remaining() }, { 0.25, 3 })
  timer:tick(9)
  t:equal({ timer:progress(), timer:remaining() }, { 1, 0 })
  t:equal(Timer.new(0):progress(), 1)
end)

test("every keeps a period that falls between cycles", function(t)
  local timer, times = Timer.new(0.04), 0
  for _ = 1, 600 do
    times = times + (timer:every(space.dt) and 1 or 0)
  end
  t:equal(times, 250)
end)

test("a shorter period applies at once, with no burst to catch up", function(t)
  local timer = Timer.new(100)
  timer:every(50)
  t:equal({ timer:every(space.dt, 1), timer:every(space.dt, 1) }, { true, false })
end)

test("a bad length is an error that names it", function(t)
  t:fails(function()
    Timer.new(-1)
  end, "not -1")
  t:fails(function()
    Timer.new()
  end, "not nil")
end)

test("a running timer keeps its place through a reload", function(t)
  t:add("wave_maker")
  t:step(100)
  t:edit("wave_maker.lua", "counts = { 4,", "counts = { 1,")
  t:step(20)
  t:equal(t:count("asteroid"), 1)
end)
