-- The title, in outlined letters with a tumbling rock for its O.

local Art = require "lib.art"

local Logo = { scale = 11.5, slant = 0.2, gap = 1.3 }

-- Each letter is 8 high: its width, then its outlines as x, y, x, y...
-- stylua: ignore
local LETTERS = {
  A = { 6, { 0,8, 0,2, 2,0, 6,0, 6,8, 4.4,8, 4.4,5.8, 1.6,5.8, 1.6,8 },
           { 1.6,4.2, 1.6,2.7, 2.7,1.6, 4.4,1.6, 4.4,4.2 } },
  S = { 6, { 1.6,0, 6,0, 6,1.6, 2.2,1.6, 1.6,2.2, 1.6,3.2, 6,3.2, 6,6.4, 4.4,8, 0,8, 0,6.4, 3.8,6.4, 4.4,5.8, 4.4,4.8,
             0,4.8, 0,1.6 } },
  T = { 6, { 0,0, 6,0, 6,1.6, 3.8,1.6, 3.8,8, 2.2,8, 2.2,1.6, 0,1.6 } },
  E = { 5.6, { 0,0, 5.6,0, 5.6,1.6, 1.6,1.6, 1.6,3.2, 4.6,3.2, 4.6,4.8, 1.6,4.8, 1.6,6.4, 5.6,6.4, 5.6,8, 0,8 } },
  R = { 6, { 0,0, 4.4,0, 6,1.6, 6,3.8, 4.7,5, 6.2,8, 4.4,8, 3,5.2, 1.6,5.2, 1.6,8, 0,8 },
           { 1.6,1.6, 3.8,1.6, 4.4,2.2, 4.4,3.1, 3.8,3.6, 1.6,3.6 } },
  O = { 8.8 },
  I = { 1.6, { 0,0, 1.6,0, 1.6,8, 0,8 } },
  D = { 6, { 0,0, 4,0, 6,2, 6,6, 4,8, 0,8 }, { 1.6,1.6, 3.3,1.6, 4.4,2.7, 4.4,5.3, 3.3,6.4, 1.6,6.4 } },
}

-- stylua: ignore
local ROCK = shape {
  { 4.4, -0.9 }, { 3.4, 0.7 }, { 3.9, 2.5 }, { 1.5, 4.3 }, { -0.3, 3.6 }, { -2.3, 4 }, { -4.3, 1.4 }, { -3.6, -0.4 },
  { -4, -2.3 }, { -1.6, -4.3 }, { 2.2, -3.9 },
}
local CRATER = shape { { 1.9, -0.5 }, { 1.2, 1.5 }, { -0.9, 1.8 }, { -2, 0 }, { -0.7, -1.8 }, { 1, -1.7 } }

local outlines, width, rock_x = {}, -Logo.gap, 0
for name in ("ASTEROIDS"):gmatch(".") do
  local letter, left = LETTERS[name], width + Logo.gap
  for stroke = 2, #letter do
    local numbers, points = letter[stroke], {}
    for i = 1, #numbers, 2 do
      local y = numbers[i + 1] - 4
      points[#points + 1] = { left + numbers[i] - y * Logo.slant, y }
    end
    outlines[#outlines + 1] = shape(points)
  end
  width = left + letter[1]
  rock_x = name == "O" and left + letter[1] / 2 or rock_x
end

---@param screen Screen
---@param at Vec The centre.
---@param age number Seconds, which turn the rock.
function Logo.draw(screen, at, age)
  local left = at - vec(width / 2 * Logo.scale, 0)
  local shadow = left + vec(4, 4)
  for _, outline in ipairs(outlines) do
    screen:shape(outline, shadow, 0, Logo.scale, "#2f7fb870")
    screen:shape(outline, left, 0, Logo.scale, Art.bright)
  end
  local rock = left + vec(rock_x * Logo.scale, 0)
  screen:shape(ROCK, rock, age * 0.4, Logo.scale, Art.accent)
  screen:shape(CRATER, rock, age * 0.4, Logo.scale, Art.accent)
end

return Logo
