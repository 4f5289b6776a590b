-- Draws a `cave`: its lit floor, the dust in the air, and its walls, which are brightest near the ship.
local Color = require "lib.color"
local Ease = require "lib.ease"
local art = require "lib.art"
local scenery = require "lib.scenery"

---@class Backdrop: Flyer
---@field cave Cave
---@field lit Piece[] The pieces in view or nearly so.
local Backdrop = {
  layer = -10,
  floor_shine = 0.28, -- How much of the walls' colour the floor has in full light.
  unlit = "#484850", -- What is left of the floor's colour where no light falls.
  dimmest = 0.35,
  strata_alpha = { "6b", "38", "1c" },
  relight_after = 20, -- Pixels that the view may move before the pieces are chosen and lit again.
  motes = 24,
}

local ORIGIN = vec(0, 0)

function Backdrop:init()
  self.pieces, self.floor = scenery.pieces(self.cave.walls), scenery.floor(self.cave.walls)
end

function Backdrop:reloaded()
  self.lit_from = nil
  self:init()
end

---@param _ number
---@param fleets Fleets
function Backdrop:tick(_, fleets)
  if not fleets:has(self.cave) then
    fleets:remove(self)
  end
end

---@param screen Screen
function Backdrop:draw(screen)
  local cave = self.cave
  if not self.lit_from or space.distance(self.lit_from, cave.view) > self.relight_after then
    self:relight()
  end
  local colors, strata = cave:colors(), {}
  for layer, alpha in ipairs(self.strata_alpha) do
    strata[layer] = colors.wall .. alpha
  end
  cave:look(screen)
  screen:fill_shape(self.floor, ORIGIN, 0, 1, Color.mix(colors.floor, colors.wall, self.floor_shine))
  -- Only the floor is darkened, so that no wall or enemy is ever hidden.
  screen:darken(self.unlit)
  self:draw_motes(screen, colors.growth)
  for _, piece in ipairs(self.lit) do
    screen:fade(piece.light)
    for layer = 1, math.min(#piece.strata, piece.light > 0.6 and 3 or 2) do
      screen:shape(piece.strata[layer], ORIGIN, 0, 1, strata[layer])
    end
    local growth = piece.growth
    if growth then
      local angle = growth.angle + 0.12 * math.sin(cave.time * 1.3 + piece.x)
      screen:shape(art.growths[growth.form], growth.at, angle, growth.scale, colors.growth)
    end
    screen:shape(piece.wall, ORIGIN, 0, 1, colors.wall)
  end
end

---Specks that hang in the air, so that flight shows even with no wall near. Each wraps round the view.
---@param screen Screen
---@param color Color
function Backdrop:draw_motes(screen, color)
  local cave, time, width, height = self.cave, self.cave.time, space.width, space.height
  local at, left, top = vec(0, 0), cave.view.x - width / 2, cave.view.y - height / 2
  screen:fade(0.5)
  for mote = 1, self.motes do
    at.x = left + (mote * 773 + time * (mote % 5 - 2) * 4 - left) % width
    at.y = top + (mote * mote * 151 - time * (3 + mote % 4 * 2) - top) % height
    local cell = cave.layout:at(at.x / cave.cell_size, at.y / cave.cell_size)
    if cell and cell.room then
      screen:fill_circle(at, 0.9 + mote % 3 * 0.3, color)
    end
  end
end

function Backdrop:relight()
  local view, lit = self.cave.view, {}
  local wide, high = space.width / 2 + self.relight_after * 2, space.height / 2 + self.relight_after * 2
  for _, piece in ipairs(self.pieces) do
    local dx, dy, reach = piece.x - view.x, piece.y - view.y, piece.reach
    if dx < wide + reach and -dx < wide + reach and dy < high + reach and -dy < high + reach then
      piece.light = Ease.clamp(1.25 - math.sqrt(dx * dx + dy * dy) / self.cave.lamp_reach, self.dimmest, 1)
      lit[#lit + 1] = piece
    end
  end
  self.lit, self.lit_from = lit, view
end

return Backdrop
