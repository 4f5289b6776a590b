-- The walls of data/level.txt. It also puts a flyer on each square that has one of these characters.
local Files = require "lib.files"
local Tiles = require "lib.tiles"

---@class MyMaze: Flyer
local Level = { layer = -1 }
local KINDS = { ["*"] = "gem", P = "player", G = "ghost" }
local frames = sprite("sheet"):frames(8, 8)

function Level:init(fleets)
  self.map = Tiles.new(Files.text("level.txt"), 64)
  for character, kind in pairs(KINDS) do
    for _, position in ipairs(self.map:find(character)) do
      fleets:add(kind, { position = position, map = self.map })
    end
  end
end

function Level:draw(screen)
  self.map:draw(screen, { ["#"] = frames[2] })
end

return Level
