-- A bomb that drops from the column above the cannon.

local Art = require "lib.art"

return {
  extends = "bomb",
  aimed = true,
  color = Art.danger,
  frames = Art.picture({
    ".o....",
    "....o.",
    ".o..o.",
    ".#..#.",
    "#.####",
    "######",
    ".#..#.",
  }):frames(3, 7),
}
