-- What the ship has seen: small in the corner, and large while `map` is held.
local Flooder = require("lib.dungeon").Flooder
local art = require "lib.art"
local depths = require "lib.depths"

---@class Map: Flyer
---@field cave Cave?
---@field seen table<integer, boolean> By cell index.
---@field rows string[] The seen floor, as the rows of a sprite.
---@field lines Shape[]
local Map = { layer = 21, sight = 13, redraw_every = 0.25, small = 196, large = 800, redraw_in = 0 }

function Map:init()
  self.seen, self.rows, self.lines, self.marks = {}, {}, {}, {}
end

---@param dt number
---@param fleets Fleets
function Map:tick(dt, fleets)
  self.cave, self.ship = fleets:first("cave"), fleets:first("ship")
  self.hidden = not self.cave or not self.ship or self.ship.exit ~= nil
  self.redraw_in = self.redraw_in - dt
  if not self.hidden and self.redraw_in <= 0 then
    self.redraw_in = self.redraw_every
    if self:survey() then
      self:trace()
      self:shade()
    end
    self:mark(fleets)
  end
end

---@param screen Screen
function Map:draw(screen)
  local cave = self.cave
  if self.hidden or not cave then
    return
  end
  local large, whole = input.down("map"), vec(cave.layout.width, cave.layout.height) * cave.cell_size
  local width = large and self.large or self.small
  local scale = math.min(width / whole.x, width * 0.78 / whole.y)
  local size, color = whole * scale, cave:colors().wall
  local corner = large and (vec(space.width, space.height + 70) - size) / 2 or vec(space.width - 12 - size.x, 12)
  screen:fill_rect(corner, size + vec(0, 22), large and "#02040af0" or art.colors.panel)
  screen:fade(0.25)
  screen:rect(corner, size + vec(0, 22), color)
  if self.floor then
    screen:fade(0.16)
    screen:sprite(self.floor, corner + size / 2, scale * cave.cell_size, color)
  end
  screen:fade(large and 1 or 0.6)
  for _, line in ipairs(self.lines) do
    screen:shape(line, corner, 0, scale, color)
  end
  screen:fade()
  local caption = ("DEPTH %d/%d"):format(cave.depth, #depths) .. (large and "  " .. cave:colors().name or "")
  screen:text(caption, corner + vec(size.x / 2, size.y + 4), 10, art.colors.text, "center")
  local zoom = large and 2 or 1
  for _, flyer in ipairs(self.marks) do
    local at = corner + flyer.position * scale
    if flyer:is("crystal") then
      screen:fill_shape(art.gem, at, math.pi / 2, 0.32 * zoom, flyer.color)
    elseif flyer:is("fighter") then
      screen:fill_circle(at, 1.8 * zoom, flyer.color)
    else
      screen:circle(at, 4 * zoom, flyer.color)
    end
  end
  screen:fill_shape(art.ship, corner + self.ship.position * scale, self.ship.angle, 0.32 * zoom, "white")
end

---Takes in the cells near the ship.
---@return boolean grew
function Map:survey()
  local cell, grew = self.cave:cell_at(self.ship.position), false
  if cell and cell.index ~= self.surveyed then
    self.surveyed = cell.index
    for near in Flooder.new(self.cave.layout, cell):in_any_room():within(self.sight):flood() do
      if not self.seen[near.index] then
        grew, self.seen[near.index], self.rows[near.y + 1] = true, true, nil
      end
    end
  end
  return grew
end

---Makes one shape of each unbroken run of wall that has been seen.
function Map:trace()
  local lines, seen = {}, self.seen
  for _, loop in ipairs(self.cave.walls.loops) do
    local run = nil
    for index = 1, #loop + 3, 2 do
      local point = loop[index == #loop + 1 and 1 or index]
      if point and seen[point.cell.index] then
        run = run or { open = true }
        run[#run + 1] = { point.x, point.y }
      elseif run then
        lines[#lines + 1], run = run[2] and shape(run), nil
      end
    end
  end
  self.lines = lines
end

---Makes a picture of the seen floor, spelling out only the rows that have changed.
function Map:shade()
  local layout, seen = self.cave.layout, self.seen
  for row = 1, layout.height do
    if not self.rows[row] then
      local marks, before = {}, (row - 1) * layout.width
      for column = 1, layout.width do
        marks[column] = seen[before + column] and "#" or "."
      end
      self.rows[row] = table.concat(marks)
    end
  end
  self.floor = sprite(self.rows)
end

---Chooses what to show: whatever is on seen ground, and a thief with a crystal wherever it is.
---@param fleets Fleets
function Map:mark(fleets)
  self.marks = {}
  for _, kind in ipairs { "den", "exit", "enemy", "drone", "crystal" } do
    for _, flyer in ipairs(fleets:all(kind)) do
      local cell = flyer.position and self.cave:cell_at(flyer.position)
      if cell and (self.seen[cell.index] or flyer.holder) and flyer.holder ~= self.ship then
        table.insert(self.marks, flyer)
      end
    end
  end
end

return Map
