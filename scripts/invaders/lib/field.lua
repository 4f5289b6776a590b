-- Where things stand. The field is 224 dots wide, as in 1978, with a panel at each side of it.

local DOT = 3

return {
  dot = DOT, -- the pixels in one dot of a picture
  left = 176,
  middle = 512,
  right = 848,
  top = 32 * DOT, -- a shot that gets this far bursts
  saucer_y = 44 * DOT,
  top_row_y = 68 * DOT, -- in the first wave
  shield_y = 204 * DOT,
  cannon_y = 228 * DOT,
  ground_y = 232 * DOT,
  left_panel = 88, -- the middle of each panel
  right_panel = 936,
}
