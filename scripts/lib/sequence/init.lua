-- An action made of actions, one after another. It deals with failure and interruption, so that its steps need not.
local Action = require "lib.sequence.action"
local expect = require "lib.expect"

---@class SequencePlan
---@field [integer] Action The steps.
---@field name? string
---@field needs? fun(entity: any, ...): any Asked before every cycle; the sequence fails when it stops being true.
---@field timeout? number The seconds after which a step has failed.
---@field retries? integer How often a failure starts it again from the first step.
---@field cleanup? fun(entity: any, why: "failed"|"interrupted", ...) Called once for each attempt that does not finish.
---@field loop? boolean Starts again after the last step, and so is never done.

---@class Sequence: SequencePlan, ActionTable
local Sequence = {}
Sequence.__index = Sequence

-- Sixtieths do not add up to whole seconds exactly.
local HAIR = 1e-9

---@param plan SequencePlan
---@return Sequence
function Sequence.new(plan)
  expect.fields("Sequence.new: the plan", plan, "name, needs, timeout, retries, cleanup, loop")
  local sequence, last = {}, 1
  for key, value in pairs(plan) do
    sequence[key], last = value, math.type(key) == "integer" and math.max(key, last) or last
  end
  for index = 1, last do
    expect.that(Action.is_action(plan[index]), "Sequence.new: step " .. index, "an action", plan[index])
  end
  for _, name in ipairs { "needs", "cleanup" } do
    expect.that(plan[name] == nil or type(plan[name]) == "function", "Sequence.new: " .. name, "a function", plan[name])
  end
  expect.amount("Sequence.new: timeout", plan.timeout or 0)
  expect.whole("Sequence.new: retries", plan.retries or 0, 0)
  return setmetatable(sequence, Sequence)
end

---An action that takes this long.
---@param seconds number|string A number, or the name of the entity's attribute that holds one.
---@return Action
function Sequence.wait(seconds)
  if type(seconds) ~= "string" then
    expect.amount("Sequence.wait: seconds", seconds)
  end
  return {
    name = "wait " .. seconds,
    tick = function(entity, progress)
      local wanted = seconds
      if type(seconds) == "string" then
        wanted = entity[seconds]
        expect.amount("Sequence.wait: the attribute " .. seconds, wanted)
      end
      return progress.time + HAIR >= wanted and "done" or nil
    end,
  }
end

---An action that calls a function, or the entity's method of that name, once. It fails if that returns false.
---@param work string|fun(entity: any, ...): any
---@return Action
function Sequence.call(work)
  local named = type(work) == "string"
  expect.that(named or type(work) == "function", "Sequence.call: work", "a function or a method's name", work)
  return {
    name = named and work or nil,
    tick = function(entity, _, _, ...)
      local found = named and entity[work] or work
      expect.that(type(found) == "function", "Sequence.call: work", "a method of the entity", work)
      return found(entity, ...) == false and "failed" or "done"
    end,
  }
end

---@param sequence Sequence
---@param progress table
---@param index integer
local function begin(sequence, progress, index)
  progress.index, progress.name, progress.step = index, Action.name_of(sequence[index]), {}
end

---The step under way. If a reload has moved it, it is found by name; if it is gone, the one in its place begins.
---@param sequence Sequence
---@param progress table
---@return Action
local function current(sequence, progress)
  local step = sequence[progress.index]
  if step and Action.name_of(step) == progress.name then
    return step
  end
  for index, moved in ipairs(sequence) do
    if progress.name and Action.name_of(moved) == progress.name then
      progress.index = index
      return moved
    end
  end
  begin(sequence, progress, math.min(progress.index or 1, #sequence))
  return sequence[progress.index]
end

---@param sequence Sequence
---@param entity any
---@param progress table
---@param why "failed"|"interrupted"
---@param ... any
local function abandon(sequence, entity, progress, why, ...)
  Action.interrupt(current(sequence, progress), entity, progress.step, ...)
  progress.index, progress.name, progress.step = nil, nil, nil
  if sequence.cleanup then
    sequence.cleanup(entity, why, ...)
  end
end

---One cycle of one step. Once it has returned an outcome, the same `progress` starts it afresh.
---@param entity any
---@param progress table Empty at first. Plain data, as long as the steps keep only that.
---@param dt number
---@param ... any Handed to the steps, `needs` and `cleanup`.
---@return Outcome?
function Sequence:run(entity, progress, dt, ...)
  expect.that(type(progress) == "table", "sequence:run: progress", "a table", progress)
  expect.amount("sequence:run: dt", dt)
  local step = current(self, progress)
  local late = self.timeout and (progress.step.time or 0) + HAIR >= self.timeout
  if not late and (not self.needs or self.needs(entity, ...)) then
    local outcome = Action.run(step, entity, progress.step, dt, ...)
    if not outcome then
      return nil
    elseif outcome == "done" and (self.loop or progress.index < #self) then
      begin(self, progress, progress.index % #self + 1)
      return nil
    elseif outcome == "done" then
      progress.index, progress.name, progress.step, progress.failures = nil, nil, nil, nil
      return "done"
    end
  end
  abandon(self, entity, progress, "failed", ...)
  local failures = (progress.failures or 0) + 1
  progress.failures = failures <= (self.retries or 0) and failures or nil
  return not progress.failures and "failed" or nil
end

---Abandons it from outside, as a machine does on leaving the state. Does nothing unless it is under way.
---@param entity any
---@param progress table
---@param ... any
function Sequence:interrupt(entity, progress, ...)
  expect.that(type(progress) == "table", "sequence:interrupt: progress", "a table", progress)
  progress.failures = nil
  if progress.index then
    abandon(self, entity, progress, "interrupted", ...)
  end
end

return Sequence
