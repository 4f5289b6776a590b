-- A map of square tiles, written as lines of text with one character for each tile.
--
--   local map = Tiles.new(Files.text("level.txt"), 32)
--   map:move(self, self.velocity * dt, { solid = "#" })   -- in move
--   map:follow(self.position)                             -- in tick
--   map:draw(screen, { ["#"] = wall_picture })            -- in draw
local expect = require "lib.expect"
local text_map = require "lib.text_map"

---@class TileMap: TextMap
---@field columns integer
---@field rows integer
---@field tile number The side of a tile, in pixels.
---@field size Vec The whole map, in pixels.
---@field package middle? Vec What `follow` last put in the middle of the view.
---@field package zoom? number
local Tiles = {}
Tiles.__index = Tiles

-- The host keeps the tiles, and does whatever reads many of them.
Tiles.get, Tiles.set, Tiles.find = text_map.get, text_map.set, text_map.find
Tiles.move, Tiles.slide, Tiles.ray, Tiles.path = text_map.move, text_map.slide, text_map.ray, text_map.path

---@param text string
---@param tile number
---@return TileMap
function Tiles.new(text, tile)
  expect.that(type(text) == "string" and utf8.len(text), "Tiles.new: the map", "text", text)
  expect.that(type(tile) == "number" and tile > 0 and tile < math.huge, "Tiles.new: the tile", "a size above 0", tile)
  local tiles, columns, rows = text_map.read(text, tile)
  return setmetatable({ tiles, columns = columns, rows = rows, tile = tile, size = vec(columns, rows) * tile }, Tiles)
end

---Points the camera as near to a place as shows nothing beyond the map. A map smaller than the view is centred.
---@param at Vec
---@param zoom? number
function Tiles:follow(at, zoom)
  local half, middle = vec(space.width, space.height) / 2 / (zoom or 1), self.size / 2
  for _, axis in ipairs { "x", "y" } do
    if half[axis] < middle[axis] then
      middle[axis] = math.max(half[axis], math.min(at[axis], self.size[axis] - half[axis]))
    end
  end
  space.look(middle, zoom)
  self.middle, self.zoom = middle, zoom
end

---Draws each tile that has a picture, scaled to fit. After `follow` it leaves out those that are not in view.
---@param screen Screen
---@param pictures table<string, Sprite>
function Tiles:draw(screen, pictures)
  local tile, middle = self.tile, self.middle or self.size / 2
  local half = self.middle and vec(space.width, space.height) / 2 / (self.zoom or 1) or middle
  -- One tile more each way allows for a shake.
  local first, last, at = (middle - half) / tile, (middle + half) / tile, vec(0, 0)
  for row = math.max(1, first.y // 1), math.min(self.rows, last.y // 1 + 2) do
    for column = math.max(1, first.x // 1), math.min(self.columns, last.x // 1 + 2) do
      at.x, at.y = (column - 0.5) * tile, (row - 0.5) * tile
      local picture = pictures[self:get(at)]
      if picture then
        screen:sprite(picture, at, tile / picture.width)
      end
    end
  end
end

return Tiles
