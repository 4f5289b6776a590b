-- The pictures and colours that more than one kind draws. Pictures are white and grey, and take a colour when drawn.

local Art = {
  bright = "#f4f6ff",
  plain = "#a9b2d6",
  dim = "#646c96",
  accent = "#ffd75e",
  danger = "#ff6678",
  friend = "#6dffa0",
}

---Makes a picture in which `#` is lit and `o` is in shade.
---@param rows table
---@return Sprite
function Art.picture(rows)
  rows.colors = { o = "#909090" }
  return sprite(rows)
end

Art.cannon = Art.picture {
  "......#......",
  "......#......",
  ".....o#o.....",
  ".#..o###o..#.",
  ".#o###.###o#.",
  "#############",
  "o#o#o#o#o#o#o",
  ".ooooooooooo.",
}

Art.saucer = Art.picture {
  "......o##o......",
  ".....o#..#o.....",
  "#...o######o...#",
  "################",
  ".o#.o#.oo.#o.#o.",
  "...oooooooooo...",
  ".....#....#.....",
}

return Art
