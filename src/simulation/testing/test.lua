-- The `t` that a test is handed. A test is a coroutine, which yields to have the host do what no script may.

---@type table<string, any>, table<string, any>
local shared, host = ...
local fleets, tostring = host.fleets, shared.tostring

---@type table<string, any>
local Test = { fleets = fleets }

---Has the host do something, and raises the script error that this met, if any.
---@param ... any
---@return any
local function request(...)
  host.check_time()
  local problem, sight = coroutine.yield(Test, ...)
  if problem then
    error(problem, 0)
  end
  return sight
end

---@param problem string
---@param message string?
local function fail(problem, message)
  error(message and tostring(message) .. ": " .. problem or problem, 0)
end

---Vectors, flyers and the like show themselves, and are compared by `==`.
---@param value any
---@return boolean
local function is_plain_table(value)
  return type(value) == "table" and type(getmetatable(value)) ~= "string"
end

---@param value any
---@param depth integer?
---@return string
local function show(value, depth)
  if type(value) == "string" then
    return string.format("%q", value)
  elseif not is_plain_table(value) then
    return tostring(value)
  elseif depth == 3 then
    return "{...}"
  end
  local parts = {}
  for key, part in shared.pairs(value) do
    local name = key == #parts + 1 and "" or tostring(key) .. " = "
    parts[#parts + 1] = #parts < 20 and name .. show(part, (depth or 0) + 1) or "..."
    if #parts > 20 then
      break
    end
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param a any
---@param b any
---@param comparing table<table, table> The pairs under way, so that a cycle ends.
---@return boolean
local function same(a, b, comparing)
  if a == b or not is_plain_table(a) or not is_plain_table(b) or comparing[a] == b then
    return a == b or comparing[a] == b and b ~= nil
  end
  comparing[a] = b
  for key, value in next, a do
    if not same(value, rawget(b, key), comparing) then
      return false
    end
  end
  for key in next, b do
    if rawget(a, key) == nil then
      return false
    end
  end
  return true
end

-- `assets/types/test.lua` has the types and the meaning of each of these.

function Test:add(kind, fields)
  local flyer = fleets:add(kind, fields)
  request("apply")
  return flyer
end

function Test:remove(flyer)
  fleets:remove(flyer)
  request("apply")
end

function Test:coin(name, data)
  fleets:insert_coin(name, data)
  request("coin")
end

function Test:seed(seed)
  shared.math.randomseed(seed)
end

function Test:step(cycles)
  if cycles ~= nil and not math.tointeger(cycles) then
    fail("t:step expects a whole number of cycles, got " .. show(cycles) .. "; t:seconds takes a time")
  end
  for _ = 1, cycles or 1 do
    request("cycle")
  end
end

function Test:seconds(seconds)
  Test:step(math.floor(seconds * 60 + 0.5))
end

function Test:step_until(done, most)
  local cycles = 0
  while not done() do
    if cycles >= (most or 3600) then
      fail("it did not happen in " .. cycles .. " cycles")
    end
    Test:step()
    cycles = cycles + 1
  end
  return cycles
end

function Test:press(action, ago)
  request("press", action, ago or 0)
end

function Test:hold(action, ...)
  request((select("#", ...) == 0 or ...) and "hold" or "release", action)
end

function Test:release(action)
  request("release", action)
end

function Test:tilt(action, travel)
  request("tilt", action, travel)
end

function Test:point(at, player)
  request("point", at, player)
end

function Test:join(player)
  return request("join", player)
end

function Test:leave(player)
  request("leave", player)
end

function Test:type(text)
  request("type", text)
end

function Test:stall(milliseconds)
  request("stall", milliseconds)
end

function Test:device(name)
  request("device", name)
end

function Test:all(kind)
  return fleets:all(kind)
end

function Test:count(kind)
  return fleets:count(kind)
end

function Test:one(kind)
  Test:equal(fleets:count(kind), 1, "the number of " .. tostring(kind) .. " flyers")
  return fleets:first(kind)
end

function Test:sounds()
  return select(2, coroutine.yield(Test, "sounds"))
end

function Test:music()
  return (select(2, coroutine.yield(Test, "music")))
end

function Test:intensity()
  return (select(2, coroutine.yield(Test, "intensity")))
end

function Test:drawn(player)
  return request("drawn", player)
end

function Test:texts(player)
  return request("texts", player)
end

function Test:shows(text, player)
  for _, shown in ipairs(Test:texts(player)) do
    if shown:find(text, 1, true) then
      return true
    end
  end
  return false
end

function Test:write(path, text)
  request("write", path, text)
end

function Test:edit(path, old, new)
  request("edit", path, old, new)
end

function Test:replay(path, cycle)
  return request("replay", path, cycle)
end

function Test:mark_rewound()
  request("rewound")
end

function Test:cost(work)
  local before = host.left()
  work()
  return before - host.left()
end

function Test:ok(value, message)
  if not value then
    fail("expected a true value, got " .. show(value), message)
  end
end

function Test:equal(actual, expected, message)
  if not same(actual, expected, {}) then
    fail("expected " .. show(expected) .. ", got " .. show(actual), message)
  end
end

function Test:near(actual, expected, tolerance, message)
  tolerance = tolerance or 1e-6
  ---@type any
  local gap = type(actual) == type(expected) and actual - expected or math.huge
  local close = (type(gap) == "number" and math.abs(gap) or gap:length()) <= tolerance
  if not close then
    fail("expected " .. show(expected) .. " to within " .. tolerance .. ", got " .. show(actual), message)
  end
end

function Test:fails(work, text)
  local ok, problem = pcall(work)
  if ok then
    fail("expected an error, but there was none")
  elseif text and not tostring(problem):find(text, 1, true) then
    fail("expected an error with " .. show(text) .. ", got " .. show(problem))
  end
  return tostring(problem)
end

-- `ok` takes all that a call such as `pcall` returns, as `assert` does.
local varying = { hold = 2, ok = math.huge }

for name, method in next, Test do
  if type(method) == "function" then
    local takes = varying[name] or host.parameter_count(method) - 1
    Test[name] = function(self, ...)
      if self ~= Test then
        fail("call t:" .. name .. "(...) with a colon, not a dot")
      elseif select("#", ...) > takes and select(takes + 1, ...) ~= nil then
        host.warn_of_extra(name, takes)
      end
      return method(self, ...)
    end
  end
end

local names, bodies = {}, {}

---@param name string
---@param body function
function shared.test(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then
    error('expected test("what it shows", function(t) ... end)', 2)
  end
  names[#names + 1], bodies[#bodies + 1] = name, body
end

---@param index integer
---@return function resume Runs the test to its next request, and returns that; nothing when it has ended.
local function begin(index)
  local resume = shared.coroutine.wrap(function()
    bodies[index](Test)
    return Test
  end)
  return function(...)
    local asked = table.pack(resume(...))
    if asked[1] ~= Test then
      fail("a test may not yield by itself")
    end
    return table.unpack(asked, 2, asked.n)
  end
end

return names, begin, Test
