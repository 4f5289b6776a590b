-- The globals that libraries written for LÖVE and LuaJIT expect. None of them reaches outside the game.

---@type { began: (fun(): integer), now: (fun(): integer), calls: (fun(): string[]) }
local host = ...

local LOW_32_BITS = 0xffffffff

---LuaJIT's `bit` works on signed numbers of 32 bits, and rounds a fraction to the nearest even number.
---@param value any
---@return integer
local function tobit(value)
  local number = tonumber(value)
  if not number then
    error("bit expects a number, got " .. type(value), 2)
  elseif math.type(number) == "float" then
    number = math.tointeger(number % 2 ^ 32 + 2 ^ 52 - 2 ^ 52) or 0
  end
  return ((number + 0x80000000) & LOW_32_BITS) - 0x80000000
end

---@param combine fun(a: integer, b: integer): integer
---@return fun(first: number, ...: number): integer
local function of_any_number(combine)
  return function(first, ...)
    local result, others = tobit(first), table.pack(...)
    for index = 1, others.n do
      result = combine(result, tobit(others[index]))
    end
    return result
  end
end

---@param move fun(bits: integer, places: integer): integer Is given the 32 bits as a number that is not negative.
---@return fun(value: number, places: number): integer
local function shifting(move)
  return function(value, places)
    return tobit(move(tobit(value) & LOW_32_BITS, tobit(places) & 31))
  end
end

-- stylua: ignore
local bit = {
  tobit = tobit,
  bnot = function(value) return ~tobit(value) end,
  band = of_any_number(function(a, b) return a & b end),
  bor = of_any_number(function(a, b) return a | b end),
  bxor = of_any_number(function(a, b) return a ~ b end),
  lshift = shifting(function(bits, places) return bits << places end),
  rshift = shifting(function(bits, places) return bits >> places end),
  arshift = shifting(function(bits, places) return tobit(bits) // (1 << places) end),
  rol = shifting(function(bits, places) return bits << places | bits >> (32 - places) end),
  ror = shifting(function(bits, places) return bits >> places | bits << (32 - places) end),
  bswap = function(value) return (string.unpack(">i4", string.pack("<i4", tobit(value)))) end,
}

---@param value number
---@param digits? integer Negative for capitals.
---@return string
function bit.tohex(value, digits)
  digits = tobit(digits or 8)
  local all = string.format(digits < 0 and "%08X" or "%08x", tobit(value) & LOW_32_BITS)
  return all:sub(9 - math.min(math.abs(digits), 8))
end

---@param date nil
---@return integer seconds
local function time(date)
  if date ~= nil then
    error("os.time gives only the present time here, and takes no date", 2)
  end
  return host.began() + host.now() // 1000
end

---@return number seconds
local function clock()
  return host.now() / 1000
end

---@param message any
---@param level any
---@param ... any
---@return any
local function traceback(message, level, ...)
  if type(message) == "thread" then
    return traceback(level, ...)
  elseif message ~= nil and type(message) ~= "string" and type(message) ~= "number" then
    return message
  end
  local calls = table.concat(host.calls(), "", math.max(math.tointeger(level) or 1, 1))
  return (message and message .. "\n" or "") .. "stack traceback:" .. calls
end

---Adds these names to one file's globals.
---@param globals table
---@param declared table What libraries have put in `package.loaded`.
---@param find_loaded fun(name: any): any What `require` would give without running a file.
return function(globals, declared, find_loaded)
  -- A library's globals are not reported as forgotten locals.
  setmetatable(globals, nil)
  globals.bit = {}
  for name, operation in next, bit do
    globals.bit[name] = operation
  end
  globals.os = { time = time, clock = clock }
  globals.debug = { traceback = traceback }
  globals.loadstring = globals.load
  local function look_up(_, name)
    return declared[name] or find_loaded(name)
  end
  globals.package = { loaded = setmetatable({}, { __index = look_up, __newindex = declared }) }
end
