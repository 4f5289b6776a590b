-- What is left of a cannon. While it burns the screen shakes, the march halts and no new cannon comes.

local Art = require "lib.art"
local Field = require "lib.field"
local Shake = require "lib.shake"
local Timer = require "lib.timer"
local Voice = require "lib.voice"

---@class Wreck: Flyer
local Wreck = { seconds = 1.8, shake_pixels = 12, color = Art.friend, layer = 1 }

local FRAMES = Art.picture({
  "....#................#....",
  ".......#..#....#..........",
  "..#...o...........o..#..#.",
  ".....o#..o....#..o#.......",
  "#..o#.##o...#...o##.#o....",
  "..##o###.#o....#.###o##o..",
  "o#o#o.o#o#o#oo#o#o#o.o#o#o",
  ".ooooooooooo..ooooooooooo.",
}):frames(13, 8)

---@param fleets Fleets
function Wreck:init(fleets)
  self.position = self.position or vec(Field.middle, Field.cannon_y)
  self.life, self.shake = Timer.new(self.seconds), Shake.new { half_life = 0.15 }
  self.shake:add(self.shake_pixels)
  Voice.play(fleets, "wreck", self.position)
  local spray = { position = self.position, angle = -math.pi / 2, arc = 2.6, count = 50, speed = 620, seconds = 1.2 }
  spray.color, spray.ring = { self.color, Art.accent, Art.bright }, 110
  fleets:add("debris", spray)
end

---@param dt number
---@param fleets Fleets
function Wreck:tick(dt, fleets)
  self.shake:tick(dt)
  local over = self.life:tick(dt)
  space.look(vec(space.width, space.height) / 2 + (over and vec(0, 0) or self.shake:offset()))
  if over then
    fleets:remove(self)
  end
end

---@param screen Screen
function Wreck:draw(screen)
  screen:fade(math.min(1, self.life:remaining() * 2))
  screen:sprite(FRAMES[self.life.elapsed // 0.1 % 2 + 1], self.position, Field.dot, self.color)
end

return Wreck
