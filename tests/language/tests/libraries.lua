local function vendor()
  return require("kit").globals
end

test("each standard library can be required, and is the file's own copy", function(t)
  for _, name in ipairs({ "string", "table", "math", "utf8", "coroutine", "_G" }) do
    t:ok(rawequal(require(name), _G[name]), name)
  end
  t:ok(vendor().require("string") ~= string)
end)

test("a folder's own module wins over a standard one, as soon as it appears", function(t)
  t:write("user.lua", "return { pi = require('math').pi }")
  local user = t:add("user")
  t:write("lib/math.lua", "return { pi = 3 }")
  t:equal(user.pi, 3)
end)

test("only vendor/ has the globals of LuaJIT and the system", function(t)
  for _, name in ipairs({ "os", "debug", "package", "bit", "loadstring" }) do
    t:ok(_G[name] == nil and vendor()[name], name)
    t:fails(function()
      require(name)
    end, "goes in vendor/")
  end
  t:ok(vendor().require("bit") == vendor().bit)
  t:equal({ vendor().io, vendor().os.execute, vendor().debug.sethook }, {})
  t:equal(vendor().loadstring("return bit.bor(1, 2)")(), 3)
end)

test("package.loaded has what has loaded, and lets a library's files require each other", function(t)
  local kit, loaded = require "kit", vendor().package.loaded
  t:ok(kit.name == "vendor.kit" and kit.part.whole == kit and require "vendor.kit" == kit)
  t:ok(loaded["kit.part"] == kit.part and loaded.string == vendor().string and loaded.jit == nil)
  t:edit("vendor/kit/part.lua", "whole =", "edited = true, whole =")
  t:ok(kit.part.edited and kit.part.whole == kit)
end)

test("vendor/ comes after the lib/ beside it, but before the shared modules", function(t)
  for _, name in ipairs({ "chained", "timer", "tween", "files" }) do
    t:write("vendor/" .. name .. ".lua", "return 'theirs'")
  end
  t:equal({ type(require "chained"), require "timer" }, { "function", "theirs" })
  t:equal({ require "tween", require "files", vendor().require "timer" }, { "theirs", "theirs", "theirs" })
  t:equal({ type(require "lib.tween"), type(require "lib.files") }, { "table", "table" })
end)

test("bit gives what LuaJIT's gives", function(t)
  local bit = vendor().bit
  t:equal({ bit.tobit(0xffffffff), bit.tobit(2 ^ 40 + 1234), bit.tobit(-1.0), bit.tobit(2.5) }, { -1, 1234, -1, 2 })
  t:equal({ bit.bnot(0), bit.band(0xff, 0x3c, "15"), bit.bor(1, 2, 4), bit.bxor(5, -1) }, { -1, 12, 7, -6 })
  t:equal({ bit.lshift(1, 31), bit.lshift(1, 40), bit.rshift(-256, 8) }, { -2147483648, 256, 16777215 })
  t:equal({ bit.arshift(-256, 8), bit.rol(0x12345678, 12), bit.ror(0x12345678, 12) }, { -1, 0x45678123, 0x67812345 })
  t:equal(bit.bswap(0x12345678), 0x78563412)
  t:equal({ bit.tohex(-1), bit.tohex(0xabc, -4), bit.tohex(0x21, 1) }, { "ffffffff", "0ABC", "1" })
  t:fails(bit.band, "expects a number")
end)

test("os.time and os.clock follow the game's own time", function(t)
  local system = vendor().os
  local began = system.time()
  t:seconds(2.5)
  t:equal({ system.time() - began, system.clock() }, { 2, 2.5 })
end)

test("debug.traceback lists the script's calls, and passes an error object on", function(t)
  local traceback, object = vendor().debug.traceback, {}
  t:ok(traceback("here"):find("^here\nstack traceback:\n\t[^\n]*libraries.lua:%d+:"), traceback("here"))
  t:ok(traceback(object) == object)
end)

test("rawset reaches no other file through fleets or screen", function(t)
  t:fails(function()
    rawset(t.fleets, "count", print)
  end, "fleets cannot be changed")
  t:write("painter.lua", "return { draw = function(_, screen) rawset(screen, 'line', print) end }")
  t:add("painter")
  t:fails(function()
    t:step()
  end, "screen cannot be changed")
  t:equal({ t:count("painter"), rawset({}, "a", 1) }, { 1, { a = 1 } })
end)

test("a vector can be copied through its metatable, which has none of its own", function(t)
  local metatable = getmetatable(vec(0, 0))
  t:equal(setmetatable({ x = 3, y = 4 }, metatable):length(), 5)
  t:equal({ getmetatable(metatable) }, {})
end)

test("an error object speaks for itself wherever it is raised", function(t)
  local fault = "setmetatable({}, { __tostring = function() return 'out of fuel' end })"
  local other = "setmetatable({}, { __tostring = function() return 'caught' end })"
  for _, body in ipairs({
    "error(" .. fault .. ")",
    "coroutine.wrap(function() error(" .. fault .. ") end)()",
    "coroutine.resume(coroutine.create(function() error(" .. other .. ") end)) error(" .. fault .. ")",
    "fleets:add('starter')",
  }) do
    t:write("starter.lua", "return { init = function() error(" .. fault .. ") end }")
    t:write("thrower.lua", "return { resident = true, tick = function(_, _, fleets) " .. body .. " end }")
    t:fails(function()
      t:step()
    end, "out of fuel")
  end
end)

test("__name names a table in errors and in tostring", function(t)
  local gun = setmetatable({}, { __name = "Gun" })
  t:ok(tostring(gun):find("^Gun: 0x%x+$") and ("%s"):format(gun) == tostring(gun))
  t:fails(function()
    return gun + 1
  end, "a Gun value")
  t:fails(function()
    return vec(gun, 1)
  end, "got Gun")
  local endless = "function(it) error(setmetatable({}, getmetatable(it))) end"
  for _, show in ipairs({ "nil", "rawlen", "function(it) error(it) end", "function() error({}) end", endless }) do
    local gun_code = "setmetatable({}, { __name = 'Gun', __tostring = " .. show .. " })"
    t:write("thrower.lua", "return { resident = true, tick = function() error(" .. gun_code .. ") end }")
    t:fails(function()
      t:step()
    end, "error was given a Gun")
  end
end)

test("a cell outside a layout is nil, not nothing", function(t)
  t:equal(select("#", require("lib.dungeon").Layout.new(5, 5):at(5, 0)), 1)
end)

test("actions given to Scores.enter keep the other defaults", function(t)
  t:write("game.lua", "return { keys = { left = 'a', right = 'd', fire = 'x', start = 'enter' } }")
  t:equal(require("lib.scores").enter(10, { finish = "start" }):tick(1 / 60), false)
end)
