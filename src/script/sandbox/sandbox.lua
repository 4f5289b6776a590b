-- The language as scripts see it: Lua's library less what reaches outside, hangs, or differs between runs.
-- Scripts do not pay for its instructions, so it is free to change. They do pay for the calls that `costs.rs` prices.

---@type table<string, any>
local host = ...
local stopped, metatable_of = host.stopped, host.metatable_of
local getmetatable, load, setmetatable, tostring, xpcall = getmetatable, load, setmetatable, tostring, xpcall
local create, resume = coroutine.create, coroutine.resume
local format = string.format

---The globals that every file gets a copy of.
---@type table<string, any>
local shared = {
  _VERSION = _VERSION,
  assert = assert,
  coroutine = coroutine,
  error = error,
  ipairs = ipairs,
  math = math,
  next = next,
  pairs = host.pairs,
  pcall = pcall,
  rawequal = rawequal,
  rawget = rawget,
  rawlen = rawlen,
  select = select,
  string = string,
  table = table,
  tonumber = tonumber,
  type = type,
  unpack = table.unpack,
  utf8 = utf8,
}

shared.string.dump = nil
getmetatable("").__metatable = "string"

---The host collects at fixed cycles, so there is nothing to ask for or to learn.
---@return integer
function shared.collectgarbage()
  return 0
end

-- For each of the host's locked metatables, the empty table that scripts see instead, and the way back.
-- Libraries write to these, so that is no error.
local stand_ins, behind = {}, {}
local unchanging = { __metatable = "stand-in", __newindex = host.note_ignored_change }
for _, name in ipairs({ "string", "library", "fleets", "screen", "flyer", "vec", "shape", "sprite" }) do
  stand_ins[name] = setmetatable({}, unchanging)
end
local can_be_copied = { vec = true, shape = true, sprite = true }

---Libraries walk metatables, and copy a table by giving the copy its metatable; both must work on a vector.
---@param value any
---@return any
function shared.getmetatable(value)
  local shown = getmetatable(value)
  if shown == "stand-in" then
    return nil
  elseif can_be_copied[shown] then
    behind[stand_ins[shown]] = metatable_of(value)
  end
  return stand_ins[shown] or shown
end

---@param target table
---@param metatable table?
---@return table
function shared.setmetatable(target, metatable)
  metatable = behind[metatable] or metatable
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("__gc is not available, since a finaliser runs outside the instruction budget", 2)
  end
  return setmetatable(target, metatable)
end

local is_shared = { fleets = true, screen = true, ["stand-in"] = true }

---A table that every file shares gets to refuse the change.
---@param target table
---@param key any
---@param value any
---@return table
function shared.rawset(target, key, value)
  if is_shared[getmetatable(target)] then
    target[key] = value
    return target
  end
  return rawset(target, key, value)
end

---A message handler called from the budget's hook would run with the hook switched off.
---@param work function
---@param handler function
---@param ... any
---@return boolean, any ...
function shared.xpcall(work, handler, ...)
  if type(handler) ~= "function" then
    error("xpcall expects a function to handle the error, got " .. type(handler), 2)
  end
  return xpcall(work, function(problem)
    if stopped() then
      return problem
    end
    return handler(problem)
  end, ...)
end

---@param ok boolean
---@param ... any
---@return any ...
local function raising(ok, ...)
  if ok then
    return ...
  end
  error((...), 0)
end

---The body is protected so that its stack is noted, and so that `__close` runs with the hook switched on.
---@param body function
---@return thread
function shared.coroutine.create(body)
  if type(body) ~= "function" then
    error("a coroutine needs a function, got " .. type(body), 2)
  end
  return create(function(...)
    return raising(xpcall(body, host.note_failure, ...))
  end)
end

---@param body function
---@return function
function shared.coroutine.wrap(body)
  local thread = shared.coroutine.create(body)
  return function(...)
    return raising(resume(thread, ...))
  end
end

local has_address = { table = true, ["function"] = true, thread = true, userdata = true }
local numbers, newest = setmetatable({}, { __mode = "k" }), 0

---Numbers things in the order they are first shown, where Lua would give an address.
---@param value any
---@return string
function shared.tostring(value)
  if has_address[type(value)] then
    local metatable = metatable_of(value)
    if not metatable or rawget(metatable, "__tostring") == nil then
      if not numbers[value] then
        newest = newest + 1
        numbers[value] = newest
      end
      local name = metatable and rawget(metatable, "__name")
      return (type(name) == "string" and name or type(value)) .. format(": 0x%08x", numbers[value])
    end
  end
  return tostring(value)
end

---@param pattern string
---@param ... any
---@return string
function shared.string.format(pattern, ...)
  if not host.shows_address(pattern, ...) then
    return format(pattern, ...)
  end
  local values = table.pack(...)
  for index = 1, values.n do
    if has_address[type(values[index])] then
      values[index] = shared.tostring(values[index])
    end
  end
  local plain = string.gsub(pattern, "(%%[-%d]*)(.)", function(flags, letter)
    return flags .. (letter == "p" and "s" or letter)
  end)
  return format(plain, table.unpack(values, 1, values.n))
end

local tools = { shared = shared }

---Every copy of `space`, whose size can change after a file has its copy.
tools.spaces = setmetatable({}, { __mode = "k" })

---@param require function
---@param note_global fun(name: string)
---@return table globals
function tools.new_globals(require, note_global)
  local globals, noted = { require = require }, {}
  for name, value in next, shared do
    if type(value) == "table" then
      local copy = {}
      for key, member in next, value do
        copy[key] = member
      end
      value = setmetatable(copy, metatable_of(value))
    end
    globals[name] = value
  end
  globals._G = globals
  if globals.space then
    tools.spaces[globals.space] = true
  end

  function globals.load(chunk, name, _, ...)
    if select("#", ...) > 0 then
      return load(chunk, name, "t", ...)
    end
    return load(chunk, name, "t", globals)
  end

  return setmetatable(globals, {
    __newindex = function(_, name, value)
      rawset(globals, name, value)
      if value ~= nil and not noted[name] then
        noted[name] = true
        note_global(name)
      end
    end,
  })
end

return tools
