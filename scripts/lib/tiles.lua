-- A map of square tiles, written as lines of text with one character for each tile.
--
--   local map = Tiles.new(Files.text("level.txt"), 32)
--   map:slide(self, self.velocity * dt, "#")     -- in move
--   map:follow(self.position)                    -- in tick
--   map:draw(screen, { ["#"] = wall_picture })   -- in draw
local expect = require "lib.expect"

---@class TileMap
---@field columns integer
---@field rows integer
---@field tile number The side of a tile, in pixels.
---@field size Vec The whole map, in pixels.
---@field package lines string[][]
---@field package middle? Vec What `follow` last put in the middle of the view.
---@field package zoom? number
local Tiles = {}
Tiles.__index = Tiles

-- An edge that only touches a tile is not in it, whatever the rounding.
local HAIR = 1e-6

---@param text string
---@param tile number
---@return TileMap
function Tiles.new(text, tile)
  expect.that(type(text) == "string" and utf8.len(text), "Tiles.new: the map", "text", text)
  expect.that(type(tile) == "number" and tile > 0 and tile < math.huge, "Tiles.new: the tile", "a size above 0", tile)
  local lines, columns, rows = {}, 0, 0
  for line in (text .. "\n"):gmatch("(.-)\r?\n") do
    local characters = {}
    for character in line:gmatch(utf8.charpattern) do
      characters[#characters + 1] = character
    end
    lines[#lines + 1] = characters
    columns, rows = math.max(columns, #characters), #characters > 0 and #lines or rows
  end
  return setmetatable(
    { lines = lines, columns = columns, rows = rows, tile = tile, size = vec(columns, rows) * tile },
    Tiles
  )
end

---@param map TileMap
---@param column number
---@param row number
---@return string? character A space past the end of a short line, and nil off the map.
local function character_of(map, column, row)
  if column >= 1 and column <= map.columns and row >= 1 and row <= map.rows then
    return map.lines[row][column] or " "
  end
end

---The character of the tile that a place is in; nil off the map.
---@param at Vec
---@return string?
function Tiles:get(at)
  return character_of(self, at.x // self.tile + 1, at.y // self.tile + 1)
end

---Changes the tile that a place is in. Off the map it does nothing.
---@param at Vec
---@param character string
function Tiles:set(at, character)
  expect.that(type(character) == "string" and utf8.len(character) == 1, "map:set: the tile", "one character", character)
  if self:get(at) then
    self.lines[at.y // self.tile + 1][at.x // self.tile + 1] = character
  end
end

---The middle of every tile that is one of `characters`, in reading order.
---@param characters string
---@return Vec[]
function Tiles:find(characters)
  local places = {}
  for row = 1, self.rows do
    for column = 1, self.columns do
      if characters:find(self.lines[row][column] or " ", 1, true) then
        places[#places + 1] = vec(column - 0.5, row - 0.5) * self.tile
      end
    end
  end
  return places
end

---Moves a box along one axis, as far as the first solid tile.
---@param map TileMap
---@param at Vec Its middle, which is changed.
---@param half Vec
---@param axis "x"|"y"
---@param by number
---@param solid string
---@return boolean blocked
local function slide_along(map, at, half, axis, by, solid)
  local across, way, tile = axis == "x" and "y" or "x", by < 0 and -1 or 1, map.tile
  local front = at[axis] + way * (half[axis] - HAIR)
  local reach = half[across] - HAIR
  for ahead = front // tile + 1 + way, (front + by) // tile + 1, way do
    for beside = (at[across] - reach) // tile + 1, (at[across] + reach) // tile + 1 do
      local character = character_of(map, axis == "x" and ahead or beside, axis == "x" and beside or ahead)
      if not character or solid:find(character, 1, true) then
        at[axis] = (way > 0 and ahead - 1 or ahead) * tile - way * half[axis]
        return true
      end
    end
  end
  at[axis] = at[axis] + by
  return false
end

---Moves a flyer by `step`, sliding along the `solid` tiles and the edges of the map. No step is too long to be stopped.
---@param flyer Flyer Its `hitbox`, or else the square round its `radius`, is what is stopped.
---@param step Vec
---@param solid string
---@return boolean blocked_across
---@return boolean blocked_up_or_down
function Tiles:slide(flyer, step, solid)
  expect.that(type(solid) == "string", "map:slide: the solid tiles", 'their characters, such as "#"', solid)
  local box, radius = flyer.hitbox, flyer.radius or 0
  local half = box and vec(box.width, box.height) / 2 or vec(radius, radius)
  half = vec(math.max(half.x, 2 * HAIR), math.max(half.y, 2 * HAIR))
  local at = vec(flyer.position.x, flyer.position.y)
  local blocked_x = slide_along(self, at, half, "x", step.x, solid)
  local blocked_y = slide_along(self, at, half, "y", step.y, solid)
  flyer.position = at
  return blocked_x, blocked_y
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
  local first, last = (middle - half) / tile, (middle + half) / tile
  for row = math.max(1, first.y // 1), math.min(self.rows, last.y // 1 + 2) do
    for column = math.max(1, first.x // 1), math.min(self.columns, last.x // 1 + 2) do
      local picture = pictures[self.lines[row][column] or " "]
      if picture then
        screen:sprite(picture, vec((column - 0.5) * tile, (row - 0.5) * tile), tile / picture.width)
      end
    end
  end
end

return Tiles
