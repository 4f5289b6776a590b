local Fuzzer = { resident = true }

local TRIES = 12

local function values(self, fleets)
  local loop = {}
  loop[1], loop.x, loop.position, loop.__index = loop, loop, loop, loop
  setmetatable(loop, loop)
  local hollow, forged = vec(0, 0), shape { { 0, 0 }, { 1, 1 } }
  hollow.x, forged[1] = "gone", "c\255\255\255\255\255\255\255\127\255\255\255\127\0\0\128\127odd"
  -- stylua: ignore
  return table.pack(
    nil, true, false, 0, 1, -1, 2.5, 300, 1e308, -1e308, 1e-320, 0 / 0, 1 / 0, math.maxinteger, math.mininteger,
    "", "fire", "victim", "shot", "red", "center", "#é1234", "\0\255\27", ("é"):rep(3000), "%", "lib.timer",
    vec(1, 2), vec(300, 300), vec(0 / 0, 1), vec(1e308, -1e308), vec(-1 / 0, 0), hollow,
    {}, { {}, {} }, { "##", 5 }, { "r\n" }, { "n" }, { { 1, 2 }, { 1e300, 0 } }, loop, forged,
    { position = vec(1e308, 1e308), velocity = vec(1e308, 0), radius = 1e308, layer = 1 / 0 },
    { position = vec(5, 5), radius = 3 }, { position = hollow, radius = -1, layer = 0 / 0, id = "x" },
    { "p\1\0\1\0checksumrgba", -1 }, { "r##\n", 1 << 48 | 1 << 16 | 1 }, { "a", colors = { a = "red", 5 } },
    { position = vec(5, 5), hitbox = space.box(1e308, 0) }, sprite({ "#." }):copy():cut(1, 0, 1, 1),
    { solid = "#", slope_up = "/", edges = true, platforms = { { position = vec(-1e308, 5), radius = 1e308 } } },
    shape { { 0, 0 }, { 9, 0 }, { 1e38, 9 } }, sprite { "#." }, type, coroutine.create(type), fleets, self.other
  )
end

local function functions(fleets, screen, flyer)
  local found = { vec, shape, sprite, require, print, tostring, pairs, load, setmetatable, xpcall, table.sort }
  for _, library in ipairs { vec, space, input, sound, store, math, coroutine } do
    for name, member in pairs(library) do
      -- The generator is what makes this test repeatable and varied, and yielding is not a host function.
      if type(member) == "function" and name ~= "randomseed" and name ~= "yield" then
        found[#found + 1] = member
      end
    end
  end
  local objects = {
    [fleets] = "add remove has all first count insert_coin",
    [screen] = "line circle fill_circle rect fill_rect shape fill_shape sprite"
      .. " text text_width camera fade font line_width",
    [vec(3, 4)] = "length normalized limited rotated dot angle",
    [flyer] = "is",
    [require("lib.tiles").new("#.-\n./#", 8)] = "get set find move slide ray path",
    [sprite { "#.", ".#" }] = "frames cut pixel copy set",
    [sprite({ "#.#", ".#." }):copy()] = "frames cut pixel copy set",
  }
  for object, names in pairs(objects) do
    for name in names:gmatch("%S+") do
      found[#found + 1] = object[name]
      found[#found + 1] = function(...)
        return object[name](object, ...)
      end
    end
  end
  for operator in ("+ - * / == .."):gmatch("%S+") do
    found[#found + 1] = load("local a = ... return vec(1, 2) " .. operator .. " a")
  end
  return found
end

function Fuzzer:init(fleets)
  self.fleets, self.other, self.cycles = fleets, fleets:add("victim"), 0
end

function Fuzzer:draw(screen)
  local pool = values(self, self.fleets)
  -- Vectors and numbers come up more often, so that calls get past their first check.
  local likely = { vec(1, 2), vec(1e308, -1e308), 3, -1e308, "victim" }
  local function any()
    return math.random(3) == 1 and likely[math.random(#likely)] or pool[math.random(pool.n)]
  end
  for _, callable in ipairs(functions(self.fleets, screen, self)) do
    for _ = 1, TRIES do
      pcall(callable, table.unpack({ any(), any(), any(), any(), any(), any() }, 1, math.random(0, 6)))
    end
  end
  self.cycles = self.cycles + 1
  if self.cycles == 40 then
    print("every function was called")
  end
end

return Fuzzer
