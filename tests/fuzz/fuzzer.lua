local Fuzzer = { resident = true }

-- The names that `flyers api` prints. The test writes this module.
local NAMES = require "names"
local TRIES = 8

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

-- For each name that `flyers api` has before a colon, the objects to call its methods on.
local function objects(fleets, screen, flyer)
  return {
    fleets = { fleets },
    flyer = { flyer },
    screen = { screen },
    sprite = { sprite { "#.", ".#" }, sprite({ "#.#", ".#." }):copy() },
    vec = { vec(3, 4) },
  }
end

-- Each thing to call, with its name.
local function functions(objects_of)
  local found = {}
  for _, name in ipairs(NAMES) do
    local owner, method = name:match("(.*):(.*)")
    if not owner then
      found[#found + 1] = { name, load("return " .. name)() }
    end
    for _, object in ipairs(objects_of[owner] or {}) do
      local function on_object(...)
        return object[method](object, ...)
      end
      found[#found + 1] = { name, assert(object[method], name) }
      found[#found + 1] = { name, on_object }
    end
  end
  for operator in ("+ - * / == .."):gmatch("%S+") do
    found[#found + 1] = { operator, load("local a = ... return vec(1, 2) " .. operator .. " a") }
  end
  return found
end

function Fuzzer:init(fleets)
  self.fleets, self.other, self.called = fleets, fleets:add("victim"), {}
end

function Fuzzer:draw(screen)
  local pool = values(self, self.fleets)
  -- Vectors and numbers come up more often, so that calls get past their first check.
  local likely = { vec(1, 2), vec(1e308, -1e308), 3, -1e308, "victim" }
  local function any()
    return math.random(3) == 1 and likely[math.random(#likely)] or pool[math.random(pool.n)]
  end
  for _, found in ipairs(functions(objects(self.fleets, screen, self))) do
    local name, callable = found[1], found[2]
    for _ = 1, TRIES do
      pcall(callable, table.unpack({ any(), any(), any(), any(), any(), any() }, 1, math.random(0, 6)))
    end
    self.called[name] = true
  end
end

return Fuzzer
