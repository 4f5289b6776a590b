local function add_walker(t)
  return t:add("walker", { position = vec(0, 0), velocity = vec(60, 0) })
end

test("a pause stops steps 1 to 5 from the next cycle, but for kinds that run paused, and all are drawn", function(t)
  local watcher, walker, draws = t:add("watcher"), add_walker(t), 0
  function watcher.on_tick(self, fleets)
    self.on_tick = nil
    fleets:pause()
    t:ok(fleets:paused())
  end
  function walker.on_draw()
    draws = draws + 1
  end
  t:step(10)
  t:equal({ walker.position.x, walker.calls, watcher.met, draws, t.fleets:paused() }, { 1, 4, 10, 10, true })
  t.fleets:resume()
  t:ok(not t.fleets:paused())
  t:step()
  t:equal({ walker.position.x, walker.calls }, { 2, 8 })
end)

test("a timed pause lasts its exact number of cycles, and does not cut a longer one short", function(t)
  local walker, seen = add_walker(t), {}
  t:add("watcher").on_tick = function(_, fleets)
    seen[#seen + 1] = fleets:paused()
  end
  t.fleets:pause(0.05)
  t.fleets:pause(0)
  t:step(3)
  t:equal({ walker.position.x, t.fleets:paused() }, { 0, false })
  t:step()
  t:equal({ walker.position.x, seen }, { 1, { true, true, true, false } })
  t.fleets:pause()
  t.fleets:pause(0.05)
  t:step(10)
  t:equal(walker.position.x, 1)
  t:fails(function()
    t.fleets:pause(-1)
  end, "the seconds should be a finite number that is not negative")
end)

test("flyers are added and removed during a pause", function(t)
  local walker = add_walker(t)
  t:add("watcher").on_tick = function(self, fleets)
    self.on_tick = fleets:remove(walker) and fleets:add("puppet") and nil
  end
  t.fleets:pause()
  t:step()
  t:equal({ t.fleets:count("walker"), t.fleets:count() }, { 0, 2 })
end)
