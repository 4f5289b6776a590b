-- Fields that glide to new values, and calls that happen later. Curves and methods are kept by name, so after a
-- reload each tween is where it was and runs the newest code.
--
--   self.tweens = Tween.new(self)
--   self.tweens:to(0.5, { radius = 40 }, { ease = "out_back" })
--   self.tweens:after(2, "explode")
--   self.tweens:tick(dt, fleets)

local Color = require "lib.color"
local Ease = require "lib.ease"
local Timer = require "lib.timer"
local expect = require "lib.expect"

---@class TweenOptions
---@field ease? string A curve of `lib.ease`, "linear" by default.
---@field delay? number Seconds before it starts.
---@field done? string|function What to call at the end, as `after` takes it.

---@class TweenJob
---@field wait Timer
---@field timer Timer
---@field goals table<any, any>
---@field starts? table<any, any> Read from the owner when the wait is over.
---@field ease string
---@field done? string|function
---@field over? boolean

---@class Tween
---@field owner table
---@field jobs TweenJob[]
---@field late? number While a `done` is being called, the seconds since it fell due.
local Tween = {}
Tween.__index = Tween

---@param value any
---@return string? sort Nil for a value that cannot glide.
local function sort_of(value)
  local lua_type = type(value)
  return lua_type == "number" and "a number"
    or lua_type == "string" and "a colour"
    or lua_type == "table" and value.x and value.y and "a vector"
    or nil
end

---Vectors can be changed in place, so a tween keeps its own.
---@param value any
---@return any
local function copy(value)
  return type(value) == "table" and vec(value.x, value.y) or value
end

---@param name string
---@param owner table
---@param method any
local function check_method(name, owner, method)
  local found = type(method) == "string" and owner[method] or method
  expect.that(type(found) == "function", name, "a function, or the name of one of the owner's methods", method, 1)
end

---@param owner table The flyer, or any table, whose fields change and whose methods are called.
---@return Tween
function Tween.new(owner)
  expect.that(type(owner) == "table", "Tween.new: the owner", "a table", owner)
  return setmetatable({ owner = owner, jobs = {} }, Tween)
end

---Takes the owner's fields to these values. When it starts, it takes those fields over from any other tween.
---One that a `done` adds counts from the moment that fell due, so a chain keeps time.
---@param seconds number
---@param goals table<any, number|Vec|Color>
---@param options? TweenOptions
---@return TweenJob
function Tween:to(seconds, goals, options)
  options = options or {}
  expect.amount("tween:to: seconds", seconds)
  expect.that(type(goals) == "table", "tween:to: goals", "a table of fields", goals)
  expect.fields("tween:to: options", options, "ease, delay, done")
  local ease, delay = options.ease or "linear", options.delay or 0
  expect.that(Ease.curve(ease), "tween:to: ease", 'the name of a curve, such as "out_quad"', ease)
  expect.amount("tween:to: delay", delay)
  if options.done ~= nil then
    check_method("tween:to: done", self.owner, options.done)
  end
  local job = { wait = Timer.new(delay), timer = Timer.new(seconds), goals = {}, ease = ease, done = options.done }
  for field, goal in pairs(goals) do
    local sort, now = sort_of(goal), self.owner[field]
    expect.that(sort, "tween:to: the goal for " .. tostring(field), "a number, a vector or a colour", goal)
    expect.that(sort_of(now) == sort, "tween:to: the owner's " .. tostring(field), sort or "", now)
    if type(goal) == "string" then
      -- Refuses a string that is no colour now, and not in every tick.
      Color.mix(now, goal, 0)
    end
    job.goals[field] = copy(goal)
  end
  job.wait:tick(self.late or 0)
  table.insert(self.jobs, job)
  return job
end

---Calls a method of the owner later, with what `tick` is given after `dt`.
---@param seconds number
---@param method string|function Its name. A function gets the owner first, and keeps its old code through a reload.
---@return TweenJob
function Tween:after(seconds, method)
  expect.amount("tween:after: seconds", seconds)
  check_method("tween:after: the method", self.owner, method)
  return self:to(seconds, {}, { done = method })
end

---Stops one where it is, and does not call its `done`.
---@param job? TweenJob From `to` or `after`. Without it, all of them stop.
function Tween:cancel(job)
  for _, each in ipairs(job and { job } or self.jobs) do
    each.over = true
  end
end

---Whether anything is still to happen.
---@return boolean
function Tween:busy()
  for _, job in ipairs(self.jobs) do
    if not job.over then
      return true
    end
  end
  return false
end

---@param dt number
---@param ... any Handed to the methods that fall due; usually `fleets`.
function Tween:tick(dt, ...)
  expect.amount("tween:tick: dt", dt)
  local jobs, kept = self.jobs, 0
  -- The length is read once, so that a job which a method adds starts in the next tick.
  for index = 1, #jobs do
    if not jobs[index].over then
      self:advance(jobs[index], dt, ...)
    end
  end
  for index = 1, #jobs do
    local job = jobs[index]
    jobs[index] = nil
    if not job.over then
      kept = kept + 1
      jobs[kept] = job
    end
  end
end

---@private
---@param job TweenJob
function Tween:start(job)
  job.starts = {}
  job.timer:tick(math.max(0, job.wait.elapsed - job.wait.seconds))
  for field in pairs(job.goals) do
    job.starts[field] = copy(self.owner[field])
    for _, other in ipairs(self.jobs) do
      if other ~= job and other.starts then
        other.goals[field] = nil
      end
    end
  end
end

---@private
---@param job TweenJob
---@param dt number
---@param ... any
function Tween:advance(job, dt, ...)
  if not job.wait:done() then
    job.wait:tick(dt)
    return
  elseif not job.starts then
    self:start(job)
  end
  job.over = job.timer:tick(dt)
  local owner, share = self.owner, Ease[job.ease](job.timer:progress())
  for field, goal in pairs(job.goals) do
    local blend = type(goal) == "string" and Color.mix or Ease.lerp
    owner[field] = job.over and goal or blend(job.starts[field], goal, share)
  end
  local done = job.over and job.done
  if done then
    local method = type(done) == "string" and owner[done] or done
    expect.that(type(method) == "function", "tween:tick: what is due", "a method that the owner still has", done, 1)
    -- A chain of jobs that are shorter than a cycle cannot catch up, and must not save up the time that it loses.
    self.late = math.max(0, math.min(job.timer.elapsed - job.timer.seconds, 2 * dt))
    method(owner, ...)
    self.late = nil
  end
end

return Tween
