local Tiles = require "lib.tiles"

local Box = { hitbox = space.box(12, 14), fall = 0 }

local function row(part)
  return "#" .. part:rep(8) .. "#\n"
end

local storey = row "............" .. row "......--...." .. row "./#\\......#." .. row "########..##"
local map = Tiles.new(row "############" .. storey:rep(12) .. row "############", 16)
local places = map:find(".")

function Box:init()
  self.position, self.speed = places[math.random(#places)], math.random(-150, 150)
end

function Box:move(dt)
  self.fall = self.fall + 900 * dt
  local met = map:move(self, vec(self.speed * dt, self.fall * dt), self.rules)
  if met.floor or met.ceiling then
    self.fall = met.floor and met.wall and -300 or 0
  end
  if met.wall then
    self.speed = -met.wall * math.abs(self.speed)
  end
end

return Box
