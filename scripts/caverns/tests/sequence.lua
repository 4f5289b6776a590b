local Sequence = require "lib.sequence"

---An action that notes its name, and ends with `outcome`.
local function note(name, outcome)
  return {
    name = name,
    tick = function(log)
      log[#log + 1] = name
      return outcome
    end,
  }
end

local function noted_cleanup(name)
  return function(log, why)
    log[#log + 1] = name .. " " .. why
  end
end

---Runs up to `cycles` of a second each, and returns the outcome.
local function run(sequence, log, progress, cycles)
  for _ = 1, cycles do
    local outcome = sequence:run(log, progress, 1)
    if outcome then
      return outcome
    end
  end
end

test("a sequence runs its steps in order, and is itself a step", function(t)
  local inner, log = Sequence.new { note("b", "done"), Sequence.wait(3) }, {}
  local outer, progress = Sequence.new { note("a", "done"), inner, note("c", "done") }, {}
  t:equal(run(outer, log, progress, 5), nil)
  t:equal(log, { "a", "b" })
  t:equal(run(outer, log, progress, 1), "done")
  t:equal(log, { "a", "b", "c" })
end)

test("a step that fails ends the sequence, which cleans up from the inside out", function(t)
  local inner, log = Sequence.new { note("a", "failed"), note("b", "done"), cleanup = noted_cleanup("inner") }, {}
  t:equal(run(Sequence.new { inner, note("c", "done"), cleanup = noted_cleanup("outer") }, log, {}, 9), "failed")
  t:equal(log, { "a", "inner failed", "outer failed" })
end)

test("an interrupted sequence cleans up once, and starts afresh next time", function(t)
  local inner = Sequence.new { note("b"), cleanup = noted_cleanup("inner") }
  local outer, log, progress = Sequence.new { note("a", "done"), inner, cleanup = noted_cleanup("outer") }, {}, {}
  run(outer, log, progress, 2)
  outer:interrupt(log, progress)
  outer:interrupt(log, progress)
  run(outer, log, progress, 1)
  t:equal(log, { "a", "b", "inner interrupted", "outer interrupted", "a" })
end)

test("a sequence fails when what it needs is gone, or a step takes too long", function(t)
  local function has_room(log)
    return #log < 2
  end
  local log = {}
  t:equal(run(Sequence.new { note("a"), needs = has_room }, log, {}, 9), "failed")
  t:equal(run(Sequence.new { note("b"), timeout = 3 }, log, {}, 9), "failed")
  t:equal(log, { "a", "a", "b", "b", "b" })
end)

test("a sequence tries again as often as it is told, or loops", function(t)
  local log = {}
  t:equal(run(Sequence.new { note("a", "done"), note("b", "failed"), retries = 1 }, log, {}, 9), "failed")
  t:equal(run(Sequence.new { note("c", "done"), note("d", "done"), loop = true }, log, {}, 3), nil)
  t:equal(log, { "a", "b", "a", "b", "c", "d", "c" })
end)

test("wait and call can name the entity's attributes and methods", function(t)
  local entity, progress = { nap = 2 }, {}
  function entity:wake(word)
    self.said = word
    return false
  end
  local sequence = Sequence.new { Sequence.wait("nap"), Sequence.call("wake") }
  run(sequence, entity, progress, 2)
  t:equal({ sequence:run(entity, progress, 1, "hello"), entity.said }, { "failed", "hello" })
end)

test("progress is plain data, and keeps its place when the steps are edited", function(t)
  local log, progress = {}, {}
  run(Sequence.new { note("a", "done"), Sequence.wait(3), note("b", "done") }, log, progress, 3)
  store.set("progress", progress)
  local edited = Sequence.new { note("new", "done"), note("a", "done"), Sequence.wait(3), note("c", "done") }
  t:equal(run(edited, log, store.get("progress"), 2), "done")
  t:equal(run(Sequence.new { note("only", "done") }, log, store.get("progress"), 1), "done")
  t:equal(log, { "a", "c", "only" })
end)

test("bad arguments to a sequence are named", function(t)
  local step = note("a", "done")
  for _, case in ipairs {
    { "step 1 must be an action, got nil", Sequence.new, {} },
    { "step 2 must be an action, got nil", Sequence.new, { step, nil, step } },
    { 'step 1 must be an action, got "rob"', Sequence.new, { "rob" } },
    { 'no field "clean_up"', Sequence.new, { step, clean_up = print } },
    { "timeout must be a number, 0 or more, got -1", Sequence.new, { step, timeout = -1 } },
    { "seconds must be a number, 0 or more, got -2", Sequence.wait, -2 },
    { "the attribute nap must be a number", run, Sequence.new { Sequence.wait("nap") }, {}, {}, 1 },
    { 'a method of the entity, got "wake"', run, Sequence.new { Sequence.call("wake") }, {}, {}, 1 },
    { '"done", "failed" or nothing, got true', run, Sequence.new { note("a", true) }, {}, {}, 1 },
    { "progress must be a table, got nil", run, Sequence.new { step }, {}, nil, 1 },
  } do
    t:fails(function()
      case[2](table.unpack(case, 3, 6))
    end, case[1])
  end
end)
