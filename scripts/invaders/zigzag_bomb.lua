-- A bomb that a shot cannot stop.

local Art = require "lib.art"

return {
  extends = "bomb",
  armoured = true,
  color = "#c9a6ff",
  frames = Art.picture({
    "o....o",
    ".o..o.",
    "..##..",
    ".#..#.",
    "#....#",
    ".#..#.",
    "..##..",
  }):frames(3, 7),
}
