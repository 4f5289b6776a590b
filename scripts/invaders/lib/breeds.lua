-- The three breeds of invader. Each has two pictures side by side, and changes between them at every step.

local Art = require "lib.art"

---@class Breed
---@field points integer
---@field color Color
---@field frames Sprite[]

---@type table<string, Breed>
return {
  watcher = {
    points = 30,
    color = "#ff8ae2",
    frames = Art.picture({
      "..####....####..",
      ".######..######.",
      "##....##########",
      "##.##.###..##..#",
      "##....####....##",
      ".######..######.",
      ".o.oo.o..o.oo.o.",
      "o..oo..o.o....o.",
    }):frames(8, 8),
  },
  moth = {
    points = 20,
    color = "#6fdcff",
    frames = Art.picture({
      "#..#....#..#...#....#...",
      "##..#..#..##....#..#....",
      "#o#.####.#o#....####....",
      "#oo#.##.#oo#.o##.##.##o.",
      ".oo######oo.#oo######oo#",
      "..o.####.o..#o#.####.#o#",
      ".....##.....##...##...##",
      "....o..o....#....oo....#",
    }):frames(12, 8),
  },
  chomper = {
    points = 10,
    color = "#ffb454",
    frames = Art.picture({
      ".#........#..#........#.",
      ".###....###..###....###.",
      ".##########..##########.",
      "###..##..######..##..###",
      "########################",
      "#.#.#..#.#.##o#o#oo#o#o#",
      "o..........o.oooooooooo.",
      ".oooooooooo..o..o..o..o.",
    }):frames(12, 8),
  },
}
