-- A shield. Its picture is its body: shots, bombs and invaders wear it away dot by dot, and pass through the holes.

local Art = require "lib.art"
local Field = require "lib.field"

---@class Shield: Flyer
---@field picture Sprite
local Shield = { color = Art.friend, within = { shot = 0, bomb = 0, invader = 0 } }

Shield.whole = Art.picture {
  "..###...######...###..",
  "..###...######...###..",
  ".####################.",
  ".####################.",
  "###o######oo######o###",
  "######################",
  "######################",
  "#o####o########o####o#",
  "######################",
  "######################",
  "###o####oooooo####o###",
  "#######o......o#######",
  "######o........o######",
  "######o........o######",
  "######o........o######",
  "ooooooo........ooooooo",
}

-- The dots that a hit takes away, centred on the first dot that it meets.
Shield.craters = {
  shot = sprite { "#..#.", ".###.", "#####", ".###.", ".###.", "#.#.#", "..#.." },
  bomb = sprite { "..#.#..", "#.###..", ".#####.", "..####.", ".#####.", "#.###.#", ".#.#.#." },
}

function Shield:init()
  self.position = self.position or vec(Field.middle, Field.shield_y)
  self.picture = self.whole:copy()
  self.size = vec(self.picture.width, self.picture.height) * Field.dot
  self.hitbox = space.box(self.size.x, self.size.y)
end

---@param shot CannonShot
---@param fleets Fleets
function Shield:interact_with_shot(shot, fleets)
  self:take_hit(fleets, shot, self.craters.shot)
end

---@param bomb Bomb
---@param fleets Fleets
function Shield:interact_with_bomb(bomb, fleets)
  self:take_hit(fleets, bomb, self.craters.bomb)
end

---@param invader Invader
function Shield:interact_with_invader(invader)
  local picture = invader:picture()
  local left, top, right, bottom = self:dots_under(invader.position, vec(picture.width, picture.height) * Field.dot)
  for y = top, bottom do
    for x = left, right do
      self.picture:set(x, y, nil)
    end
  end
end

---@param screen Screen
function Shield:draw(screen)
  screen:sprite(self.picture, self.position, Field.dot, self.color)
end

---The part of the picture that a box covers.
---@param at Vec The middle of the box.
---@param size Vec
---@return integer left, integer top, integer right, integer bottom
function Shield:dots_under(at, size)
  local from = (at - size / 2 - (self.position - self.size / 2)) / Field.dot
  local to = from + size / Field.dot
  return math.max(0, math.floor(from.x + 0.5)),
    math.max(0, math.floor(from.y + 0.5)),
    math.min(self.picture.width, math.floor(to.x + 0.5)) - 1,
    math.min(self.picture.height, math.floor(to.y + 0.5)) - 1
end

---Stops a shot or a bomb at the first dot in its way, if there is one, and makes a crater there.
---@param fleets Fleets
---@param missile CannonShot|Bomb
---@param crater Sprite
function Shield:take_hit(fleets, missile, crater)
  local left, top, right, bottom = self:dots_under(missile.position, missile.size)
  local rising = missile.velocity.y < 0
  for y = rising and bottom or top, rising and top or bottom, rising and -1 or 1 do
    for x = left, right do
      if self.picture:pixel(x, y) and missile:stop(fleets) then
        self:erode(crater, x, y)
        fleets:add("debris", { position = missile.position, count = 5, speed = 150, color = self.color })
        return
      end
    end
  end
end

---@param crater Sprite
---@param middle_x integer
---@param middle_y integer
function Shield:erode(crater, middle_x, middle_y)
  for down = 0, crater.height - 1 do
    for across = 0, crater.width - 1 do
      local x, y = middle_x + across - crater.width // 2, middle_y + down - crater.height // 2
      if crater:pixel(across, down) and self.picture:pixel(x, y) then
        self.picture:set(x, y, nil)
      end
    end
  end
end

return Shield
