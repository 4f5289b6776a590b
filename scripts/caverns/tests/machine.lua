local Machine = require "lib.machine"
local Sequence = require "lib.sequence"

local function drain(lamp, dt)
  lamp.oil = lamp.oil - dt
end

local function is_dry(lamp)
  return lamp.oil <= 0
end

local function note_why(lamp, why)
  table.insert(lamp.log, why)
end

local function lamp_machine()
  return Machine.new {
    start = "lit",
    attributes = { oil = 2, rest = 2, log = {}, at = vec(1, 2) },
    transitions = { { to = "broken", on = "kick" } },
    states = {
      lit = { behaviours = { drain }, transitions = { { to = "dark", when = is_dry } } },
      dark = { transitions = { { to = "filling", after = "rest" } } },
      filling = {
        action = Sequence.new { Sequence.wait(2), cleanup = note_why },
        transitions = { { to = "lit", on = "done" } },
      },
      broken = {},
    },
  }
end

local function states_of(machine, entity, cycles)
  local states = {}
  for cycle = 1, cycles do
    machine:tick(entity, 1)
    states[cycle] = entity.state
  end
  return states
end

test("each entity gets its own copy of the attributes that it lacks", function(t)
  local machine, one, other = lamp_machine(), {}, { oil = 9 }
  machine:start(one)
  machine:start(other)
  t:equal({ one.state, one.oil, other.oil, one.at + other.at }, { "lit", 2, 9, vec(2, 4) })
  t:ok(not rawequal(one.log, other.log) and not rawequal(one.at, other.at))
end)

test("transitions follow conditions, time and the outcome of the action", function(t)
  t:equal(states_of(lamp_machine(), {}, 7), { "lit", "lit", "dark", "dark", "filling", "filling", "lit" })
end)

test("a signal leads out of any state, and interrupts the action under way", function(t)
  local machine, lamp = lamp_machine(), { state = "filling" }
  machine:tick(lamp, 1)
  machine:signal(lamp, "kick")
  t:equal(lamp.state, "filling")
  machine:tick(lamp, 1)
  t:equal({ lamp.state, lamp.log }, { "broken", { "interrupted" } })
end)

test("a signal that no transition takes is forgotten", function(t)
  local machine =
    Machine.new { start = "a", states = { a = { transitions = { { to = "b", on = "go", after = 2 } } }, b = {} } }
  local entity = {}
  machine:start(entity)
  machine:signal(entity, "go")
  t:equal(states_of(machine, entity, 4), { "a", "a", "a", "a" })
end)

test("an entity is plain data, and carries on under a new machine", function(t)
  local lamp = {}
  states_of(lamp_machine(), lamp, 5)
  store.set("lamp", lamp)
  t:equal(states_of(lamp_machine(), store.get("lamp"), 2), { "filling", "lit" })
  t:equal(states_of(Machine.new { start = "new", states = { new = {} } }, store.get("lamp"), 1), { "new" })
end)

test("only a transition may change the state", function(t)
  local machine, lamp = lamp_machine(), {}
  machine:start(lamp)
  lamp.state = "dark"
  t:fails(function()
    machine:tick(lamp, 1)
  end, 'state was set to "dark", but only a transition may change it')
  t:equal(states_of(machine, lamp, 1), { "lit" })
end)

test("bad arguments to a machine are named", function(t)
  local machine = lamp_machine()
  local function with_state(state)
    return { start = "a", states = { a = state } }
  end
  for _, case in ipairs {
    { 'start must be one of the states "a", got "b"', Machine.new, { start = "b", states = { a = {} } } },
    {
      'to must be one of the states "a", got "z"',
      Machine.new,
      with_state { transitions = { { to = "z", after = 1 } } },
    },
    { "when, on or after must be given", Machine.new, with_state { transitions = { { to = "a" } } } },
    { "after must be a number, 0 or more", Machine.new, with_state { transitions = { { to = "a", after = -1 } } } },
    { "must be a list of transitions", Machine.new, with_state { transitions = { to = "a", after = 1 } } },
    { 'state "a" has no field "behaviors"', Machine.new, with_state { behaviors = {} } },
    { "behaviour 1 must be a function, got nil", Machine.new, with_state { behaviours = { nil, drain } } },
    { "action must be an action, got 3", Machine.new, with_state { action = 3 } },
    { "attribute f must be plain data", Machine.new, { start = "a", states = { a = {} }, attributes = { f = print } } },
    { '"filling", "lit", got "asleep"', machine.start, machine, { state = "asleep" } },
    { "dt must be a number, 0 or more, got nil", machine.tick, machine, {} },
    { "entity must be started first", machine.signal, machine, {}, "kick" },
  } do
    t:fails(function()
      case[2](table.unpack(case, 3))
    end, case[1])
  end
end)
