-- Runs one action. The action holds the code and `progress` the data, so a reload changes one and keeps the other.
local expect = require "lib.expect"

---@alias Outcome "done"|"failed"
---@alias ActionTick fun(entity: any, progress: table, dt: number, ...): Outcome?

---@class ActionTable
---@field name? string Lets a sequence keep its place when steps are added or moved.
---@field tick? ActionTick Returns nothing while there is more to do.
---@field run? fun(action: any, entity: any, progress: table, dt: number, ...): Outcome? For actions made of actions.
---@field interrupt? fun(action: any, entity: any, progress: table, ...) Likewise.

---@alias Action ActionTick|ActionTable

local Action = {}

---@param value any
---@return boolean
function Action.is_action(value)
  return type(value) == "function" or type(value) == "table" and type(value.tick or value.run) == "function"
end

---@param action Action
---@return string?
function Action.name_of(action)
  return type(action) == "table" and action.name or nil
end

---One cycle of the action. `progress` starts as an empty table, and `progress.time` counts the seconds.
---@param action Action
---@param entity any
---@param progress table
---@param dt number
---@param ... any Handed on to the action.
---@return Outcome?
function Action.run(action, entity, progress, dt, ...)
  progress.time = (progress.time or 0) + dt
  local outcome
  if type(action) == "function" then
    outcome = action(entity, progress, dt, ...)
  elseif action.run then
    outcome = action:run(entity, progress, dt, ...)
  else
    outcome = action.tick(entity, progress, dt, ...)
  end
  if outcome and outcome ~= "done" and outcome ~= "failed" then
    local name = ("what the action %s returns"):format(expect.describe(Action.name_of(action) or "without a name"))
    expect.that(false, name, '"done", "failed" or nothing', outcome)
  end
  return outcome or nil
end

---Abandons an action that has begun and not ended. Only sequences have anything to do about it.
---@param action Action?
---@param entity any
---@param progress table
---@param ... any
function Action.interrupt(action, entity, progress, ...)
  if type(action) == "table" and action.interrupt and progress.time then
    action:interrupt(entity, progress, ...)
  end
end

return Action
