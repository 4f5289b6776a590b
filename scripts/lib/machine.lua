-- A state machine. It holds only rules, so one serves every entity of a kind; each entity keeps its own progress.
local Action = require "lib.sequence.action"
local expect = require "lib.expect"

---@class Transition Taken when all that it names is true.
---@field to string
---@field when? fun(entity: any, ...): any
---@field on? string "done" or "failed" from the state's action, or an event given to `signal`.
---@field after? number|string Seconds in this state, or the name of the attribute that holds them.

---@class State
---@field behaviours? (fun(entity: any, dt: number, ...))[] Run in order, every cycle.
---@field action? Action Runs after them, until it is done or fails.
---@field transitions? Transition[] The first that applies is taken.

---@class MachinePlan
---@field start string
---@field states table<string, State>
---@field attributes? table<string, any> Plain data, copied to each entity that lacks them.
---@field transitions? Transition[] From every state but the one that they lead to. They are tried first.

---@class Machine
---@field first string
---@field states table<string, State>
---@field attributes table<string, any>
---@field transitions Transition[]
local Machine = {}
Machine.__index = Machine

local NONE = {}
local DEEPEST = 16
-- Sixtieths do not add up to whole seconds exactly.
local HAIR = 1e-9

---@param states table<string, State>
---@return string
local function one_of(states)
  local names = {}
  for name in pairs(states) do
    names[#names + 1] = expect.describe(name)
  end
  table.sort(names)
  return "one of the states " .. table.concat(names, ", ")
end

---@param value any
---@param name string
---@param depth integer
---@return any
local function copy_data(value, name, depth)
  local kind = type(value)
  local plain = kind == "number" or kind == "string" or kind == "boolean" or kind == "table" and depth < DEEPEST
  expect.that(plain, "Machine.new: the attribute " .. name, "plain data", value, depth)
  if kind ~= "table" then
    return value
  elseif getmetatable(value) and value.x and value.y then
    return vec(value.x, value.y)
  end
  local copy = {}
  for key, inner in pairs(value) do
    copy[key] = copy_data(inner, name, depth + 1)
  end
  return copy
end

---@param transitions any
---@param states table<string, State>
---@param owner string
local function check_transitions(transitions, states, owner)
  local listed = type(transitions) == "table" and transitions.to == nil
  expect.that(listed, owner .. ": transitions", "a list of transitions", transitions, 1)
  for index, transition in ipairs(transitions) do
    local name = ("%s: transition %d"):format(owner, index)
    expect.fields(name, transition, "to, when, on, after", 1)
    local when, on = transition.when, transition.on
    expect.that(states[transition.to], name .. ": to", one_of(states), transition.to, 1)
    expect.that(when == nil or type(when) == "function", name .. ": when", "a function", when, 1)
    expect.that(on == nil or type(on) == "string", name .. ": on", "the name of an event", on, 1)
    -- A misspelt condition is nil, and would be taken at once.
    expect.that(when or on or transition.after, name .. ": when, on or after", "given", nil, 1)
    if type(transition.after) ~= "string" then
      expect.amount(name .. ": after", transition.after or 0, 1)
    end
  end
end

---@param state any
---@param owner string
local function check_state(state, owner)
  expect.fields(owner, state, "behaviours, action, transitions", 1)
  expect.that(state.action == nil or Action.is_action(state.action), owner .. ": action", "an action", state.action, 1)
  local behaviours, count = state.behaviours or NONE, 0
  expect.that(type(behaviours) == "table", owner .. ": behaviours", "a list of functions", behaviours, 1)
  for _ in pairs(behaviours) do
    count = count + 1
    local behaviour = behaviours[count]
    expect.that(type(behaviour) == "function", owner .. ": behaviour " .. count, "a function", behaviour, 1)
  end
end

---@param plan MachinePlan
---@return Machine
function Machine.new(plan)
  expect.fields("Machine.new: the plan", plan, "start, states, attributes, transitions")
  local states, attributes = plan.states, plan.attributes or {}
  expect.that(type(states) == "table" and next(states), "Machine.new: states", "a table of states by name", states)
  expect.that(states[plan.start], "Machine.new: start", one_of(states), plan.start)
  expect.that(type(attributes) == "table", "Machine.new: attributes", "a table", attributes)
  for name, value in pairs(attributes) do
    copy_data(value, name, 1)
  end
  check_transitions(plan.transitions or NONE, states, "Machine.new")
  for name, state in pairs(states) do
    local owner = "Machine.new: state " .. expect.describe(name)
    check_state(state, owner)
    check_transitions(state.transitions or NONE, states, owner)
  end
  local machine = { first = plan.start, states = states, attributes = attributes, transitions = plan.transitions or {} }
  return setmetatable(machine, Machine)
end

---@param entity table
---@param name string
local function enter(entity, name)
  entity.state, entity.progress = name, { state = name, time = 0, action = {} }
end

---Gives the entity its attributes, and puts it in the first state or in the `state` that it already names.
---@param entity table
function Machine:start(entity)
  expect.that(type(entity) == "table", "machine:start: entity", "a table", entity)
  local name = entity.state or self.first
  expect.that(self.states[name], "machine:start: the entity's state", one_of(self.states), name)
  for key, value in pairs(self.attributes) do
    if entity[key] == nil then
      entity[key] = copy_data(value, key, 1)
    end
  end
  enter(entity, name)
end

---Offers an event to the transitions of the entity's next tick.
---@param entity table
---@param event string
function Machine:signal(entity, event)
  expect.that(type(entity) == "table" and entity.progress, "machine:signal: entity", "started first", entity)
  expect.that(type(event) == "string", "machine:signal: event", "a string", event)
  entity.progress.events = entity.progress.events or {}
  entity.progress.events[event] = true
end

---@param transitions Transition[]
---@param except string?
---@param entity table
---@param ... any
---@return string?
local function choose(transitions, except, entity, ...)
  local progress = entity.progress
  for index = 1, #transitions do
    local transition = transitions[index]
    local on, after = transition.on, transition.after
    if type(after) == "string" then
      after = entity[after]
      expect.that(type(after) == "number", "machine:tick: after", "an attribute that is a number", transition.after, 1)
    end
    if
      transition.to ~= except
      and (not on or on == progress.outcome or (progress.events or NONE)[on])
      and (not after or progress.time + HAIR >= after)
      and (not transition.when or transition.when(entity, ...))
    then
      return transition.to
    end
  end
end

---Takes at most one transition, then runs the state's behaviours and its action.
---@param entity table
---@param dt number
---@param ... any Handed to every condition, behaviour and action.
function Machine:tick(entity, dt, ...)
  expect.that(type(entity) == "table", "machine:tick: entity", "a table", entity)
  expect.amount("machine:tick: dt", dt)
  if not entity.progress then
    self:start(entity)
  end
  local progress = entity.progress
  if entity.state ~= progress.state then
    local assigned = expect.describe(entity.state)
    entity.state = progress.state
    error(("machine:tick: state was set to %s, but only a transition may change it"):format(assigned), 2)
  end
  local state = self.states[entity.state]
  -- A state can be missing only because a reload has deleted it.
  local to = not state and self.first
    or choose(self.transitions, entity.state, entity, ...)
    or choose(state.transitions or NONE, nil, entity, ...)
  progress.events = nil
  if to then
    if state and not progress.outcome then
      Action.interrupt(state.action, entity, progress.action, ...)
    end
    enter(entity, to)
    state, progress = self.states[to], entity.progress
  end
  progress.time = progress.time + dt
  local behaviours = state.behaviours or NONE
  for index = 1, #behaviours do
    behaviours[index](entity, dt, ...)
  end
  if state.action and not progress.outcome then
    progress.outcome = Action.run(state.action, entity, progress.action, dt, ...)
  end
end

return Machine
