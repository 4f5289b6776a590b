-- The name, the keys and the way to start, round a game that plays itself.

local Art = require "lib.art"
local Color = require "lib.color"
local Field = require "lib.field"
local key_names = require "lib.key_names"

---@class InvadersTitle: Flyer
local Title = { age = 0, letter_scale = 10, layer = 30 }

local LETTERS = Art.picture({
  ".#####..##...##.##...##...###...#####...#######.######...######.",
  "..###...###..##.##...##..##.##..##..##..##......##...##.##......",
  "..###...####.##.##...##.##...##.##...##.#####...##...##..#####..",
  "..###...##.####..##.##..#######.##...##.##......######.......##.",
  "..ooo...oo..ooo..ooooo..oo...oo.oo..oo..oo......oo..oo..o....oo.",
  ".ooooo..oo...oo...ooo...oo...oo.ooooo...ooooooo.oo...oo.oooooo..",
}):frames(8, 6)

---@param dt number
---@param fleets Fleets
function Title:tick(dt, fleets)
  self.age = self.age + dt
  if input.pressed("start") or input.pressed("click") then
    fleets:insert_coin("play")
  end
end

---@param screen Screen
function Title:draw(screen)
  screen:camera()
  for index, letter in ipairs(LETTERS) do
    -- The letters step one after another, as the invaders do.
    local hop = math.floor(self.age * 8) % 16 == index and -self.letter_scale or 0
    local at = vec(Field.middle + (index - (#LETTERS + 1) / 2) * 8 * self.letter_scale, 62 + hop)
    screen:sprite(letter, at + vec(4, 4), self.letter_scale, "#3a2a80")
    screen:sprite(letter, at, self.letter_scale, Color.hsv(0.5 + index * 0.075, 0.55, 1))
  end
  for row, hint in ipairs { { "MOVE", key_names("left", "right") }, { "FIRE", key_names("fire") } } do
    screen:text(hint[1], vec(Field.left_panel, 480 + row * 70), 13, Art.dim, "center")
    screen:text(hint[2], vec(Field.left_panel, 504 + row * 70), 14, Art.plain, "center")
  end
  screen:fade(0.8 + 0.2 * math.cos(self.age * 4))
  screen:text(key_names("start", { verb = "PRESS" }) .. " TO PLAY", vec(Field.middle, 722), 22, Art.accent, "center")
end

return Title
