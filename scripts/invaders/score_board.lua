-- The right-hand panel: the ten best scores, and what each target is worth.

local Art = require "lib.art"
local Breeds = require "lib.breeds"
local Field = require "lib.field"
local Scores = require "lib.scores"

---@class ScoreBoard: Flyer
---@field rank? integer The place to pick out.
local ScoreBoard = { breeds = { "watcher", "moth", "chomper" }, layer = 20 }

function ScoreBoard:init()
  self.rows = Scores.read()
end

---@param screen Screen
function ScoreBoard:draw(screen)
  local x = Field.right_panel
  screen:camera()
  screen:text("HIGH SCORES", vec(x, 40), 13, Art.dim, "center")
  local style = { size = 11.5, color = Art.plain, accent = Art.accent, marked = { [self.rank or 0] = true } }
  Scores.draw(screen, self.rows, vec(x - 3, 72), style)
  screen:text("POINTS", vec(x, 480), 13, Art.dim, "center")
  screen:sprite(Art.saucer, vec(x - 44, 530), Field.dot, Art.danger)
  screen:text("50-300", vec(x - 4, 523), 14, Art.plain)
  for row, name in ipairs(self.breeds) do
    local breed, y = Breeds[name], 530 + row * 48
    screen:sprite(breed.frames[1], vec(x - 44, y), Field.dot, breed.color)
    screen:text(breed.points, vec(x - 4, y - 7), 14, Art.plain)
  end
end

return ScoreBoard
