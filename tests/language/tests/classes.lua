local ROCK = "return { radius = 5, weight = 1, tick = function(self) self.by = 'rock' end }"

for _, library in ipairs({ "chained", "declared", "copied", "registered", "typed", "closed" }) do
  local head = "local class = require 'lib." .. library .. "' "

  test(library .. ": a kind has its own handlers and fields, and its base class's", function(t)
    t:write("rock.lua", ROCK)
    t:write("robot.lua", head .. [[
      local Base = class()
      function Base:move() self.moved = true end
      local Robot = class(Base)
      Robot.radius, Robot.within, Robot.resident = 10, { rock = 0 }, true
      function Robot:init() self.position, self.met = vec(100, 100), {} end
      function Robot:interact_with_rock(rock) self.met[#self.met + 1] = rock.position.x end
      return Robot]])
    t:add("rock", { position = vec(114, 100) })
    t:add("rock", { position = vec(120, 100) })
    t:step()
    local robot = t:one("robot")
    t:equal({ robot.moved, robot.met, robot:is("robot") }, { true, { 114 }, true })
  end)

  test(library .. ": a kind that extends another keeps what its class has", function(t)
    t:write("rock.lua", ROCK)
    t:write("gem.lua", head .. [[
      local Base = class()
      function Base:shine() return 7 end
      local Gem = class(Base)
      Gem.extends, Gem.weight = "rock", 2
      function Gem:tick() Gem.super.tick(self) self.light = self:shine() end
      return Gem]])
    local gem = t:add("gem")
    t:step()
    t:equal({ gem.by, gem.light, gem.weight, gem.radius, gem:is("rock") }, { "rock", 7, 2, 5, true })
  end)

  test(library .. ": a kind's flyers follow every reload", function(t)
    t:write("robot.lua", head .. [[
      local Robot = class()
      function Robot:speed() return 1 end
      function Robot:tick() self.went = self:speed() * 10 end
      return Robot]])
    local robot = t:add("robot")
    t:edit("robot.lua", "return 1", "return 2")
    t:edit("robot.lua", "* 10", "* 100")
    t:step()
    t:equal(robot.went, 200)
  end)

  local gun = [[
    local Base = class()
    function Base:range() return 10 end
    local Gun = class(Base)
    function Gun:power() return 1 end ]]
  local homes = {
    ["tank.lua"] = { head .. gun .. "return { init = function(self) self.gun = Gun() end }" },
    ["lib/gun.lua"] = {
      "local Gun = require 'lib.gun' return { init = function(self) self.gun = Gun() end }",
      head .. gun .. "return Gun",
    },
  }
  for home, texts in pairs(homes) do
    test(library .. ": objects of a class in " .. home .. " gain new methods at every reload", function(t)
      t:write("lib/gun.lua", texts[2])
      t:write("tank.lua", texts[1])
      local first = t:add("tank").gun
      t:edit(home, "return 1 end", "return 2 end function Gun:jam() return true end")
      local second = t:add("tank").gun
      t:edit(home, "return 10", "return 20")
      for _, object in ipairs({ first, second, t:add("tank").gun }) do
        t:equal({ object:power(), object:jam(), object:range() }, { 2, true, 20 })
      end
    end)
  end
end

test("a kind that answers to every name gains no handlers", function(t)
  t:write("echo.lua", "return setmetatable({}, { __index = function() return error end })")
  t:add("echo")
  t:step()
  t:equal(t:count("echo"), 1)
end)

test("an object in a file's local starts afresh at a reload, and the old one is left alone", function(t)
  t:write(
    "tally.lua",
    "local sum = require 'lib.chained'()() sum.n = 0 return { init = function(self) self.sum = sum end }"
  )
  local sum = t:add("tally").sum
  sum.n = 5
  t:edit("tally.lua", "n = 0", "n = 1")
  t:equal({ sum.n, t:add("tally").sum.n }, { 5, 1 })
end)
