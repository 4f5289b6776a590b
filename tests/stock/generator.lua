-- Writes a random program for a seed. The program returns a function that never ends, and the log that it fills.
-- It keeps clear of what we change on purpose: `^`, the sign of NaN, addresses, and the order of `next`.

math.randomseed((...))

local START = [[
local log, turns = {}, 0
local function show(v)
  if v ~= v then return "nan" end
  return (type(v) == "table" or type(v) == "function") and type(v) or tostring(v):sub(1, 90)
end
local function note(...)
  for index = 1, select("#", ...) do log[#log + 1] = turns .. " " .. show((select(index, ...))) end
end
local Base = { x = 1, name = "base", twice = function(self, v) return v, self.x end }
local Class = setmetatable({ y = 2.5 }, { __index = Base })
local Meta = {
  __index = Class, __call = function(_, ...) return ... end, __len = function() return 3 end,
  __add = function(_, v) return v end, __lt = function() return true end, __close = function() note("closed") end,
}
local Lazy = setmetatable({}, { __index = function(_, key) return show(key) end, __newindex = Class })
local a, b, c = 1, 2.5, "Text"
local t, u = setmetatable({ 1, 2, 3 }, Meta), { x = 1.5, y = 2, name = {} }
local function f(...) return select("#", ...), ... end
]]

-- A capital between angle brackets stands for any line of that rule. The first line of each leads to no deeper one.
-- stylua: ignore
local RULES = {
  V = { "a", "b", "c" },
  K = { "x", "y", "name", "z", "a_name_that_is_too_long_to_be_one_of_the_short_strings" },
  T = {
    "t", "u", "t", "u", "Class", "Base", "Lazy", "(setmetatable({ x = <N>, y = <N> }, Meta))", "({ <E>, <K> = <E> })",
  },
  I = { "2", "0", "1", "-1", "3", "-4", "7", "turns % 5", "(1 << 32) + 2", "-(1 << 32)", "math.mininteger" },
  N = {
    "turns", "<I>", "0.5", "-2.25", "1e100", "(<N> + <N>)", "(<N> * <N>)", "(<N> // 3)", "(<N> % 7)", "(<N> / 4)",
    "(<I> << <I>)", "#<S>", "#<T>", "(tonumber(<S>) or 0)", "math.fmod(<N>, 5)", "math.max(<N>, <N>)",
  },
  P = { "'%a+'", "'%u'", "'[%l%d]*'", "'%p'", "'%s'", "'(%w)(%W?)'", "'%c'", "'%x+'", "'%g-'", "'%b()'", "'%f[%a]'" },
  S = {
    "'i (I) @[`{ \\t\\127'", "'1,5'", "' 0x1p4 '", "'12.5e1'", "'é\\0Z'", "show(<E>)", "(<S> .. <S>)",
    "(<S>):upper()", "(<S>):lower()", "(<S>):sub(<I>, <I>)", "(<S>):rep(3, '-')", "((<S>):gsub(<P>, '<%0>'))",
    "('%5.2f %g %a %q'):format(turns / 8, turns * 1e9, turns / 2, <S>)", "table.concat({ <S>, turns, 1.5 }, ',')",
  },
  E = {
    "<V>", "<N>", "<S>", "nil", "<T>.<K>", "<T>.<K>", "<T>[<I>]", "<T>[0.5]", "<T>:twice(<E>)", "t(<E>)", "f(<E>, ...)",
    "(<E> and <E> or <E>)", "(<E> == <E>)", "(<S> < <S>)", "(<S> <= <S>)", "(t + <E>)", "(t < u)", "(<V> + 1)",
    "(<S>):find(<P>, <I>)", "(<S>):match(<P>)", "(<S>):byte(<I>, <I>)", "tonumber(<S>, 36)", "utf8.len(<S>)",
    "utf8.offset('aéz', 2, <I>)", "string.unpack('s1', '\\2abc', <I>)", "table.unpack(<T>, 1, 3)",
    "(function(...) <B> return <E> end)(<E>, <E>)", "load('return ' .. turns .. ', ...')(<E>)",
  },
  B = {
    "note(<E>)", "note(<E>, <E>)", "<V> = <E>", "<T>.<K> = <E>", "<T>.<K> = <E>", "<T>[<I>] = <E>", "<B>; <B>",
    "u = { <K> = <E>, <K> = <E> }", "t = setmetatable({ x = <N>, y = <N> }, Meta)", "note(pcall(error, <E>, <I>))",
    "if <E> then <B> else <B> end", "for i = 1, 3 do <B>; note(i) end", "for _, v in ipairs({ <E> }) do <B> end",
    "repeat local v = <E>; <B> until true", "do <B>; goto on; ::on:: end", "do local v <close> = t; <B> end",
    "for word in (<S>):gmatch(<P>) do note(word) end", "table.insert(u, 1, <N>); note(table.remove(u))",
    "do local l = { 3, turns, 1.5 }; table.sort(l); note(table.unpack(table.move(l, 1, 2, 2))) end",
    "for v in coroutine.wrap(function(...) <B>; coroutine.yield(<E>) end) do note(v) end",
  },
}

local function expand(text, depth)
  return (
    text:gsub("<(%u)>", function(name)
      local rule = RULES[name]
      return expand(rule[depth > 4 and 1 or math.random(#rule)], depth + 1)
    end)
  )
end

local lines = { START, "return function() while true do turns = turns + 1" }
for _ = 1, 25 do
  lines[#lines + 1] = expand("note(pcall(function(...) do end; <B>; <B> end, <V>, 2))", 0)
end
return table.concat(lines, "\n") .. "\nend end, log"
