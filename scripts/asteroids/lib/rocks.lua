-- The outlines of the rocks, and their faces, which are shaded by how they lie to the sun.

local Art = require "lib.art"

local Rocks = { outlines = {}, darkest = 0.06, lightest = 0.42 }

-- Each is drawn for a radius of 10. Its faces meet at `peak`, and each takes two of its sides.
-- stylua: ignore
local ROCKS = {
  { peak = { -1, -2 }, { 10, -2 }, { 7.5, 1.5 }, { 9, 5.5 }, { 3.5, 10 }, { -0.5, 8 }, { -5, 9 }, { -10, 3 },
    { -8.5, -1 }, { -9, -5.5 }, { -3.5, -10 }, { 5, -9 } },
  { peak = { 2, 1 }, { 10.5, 1 }, { 7, 7.5 }, { 2, 7 }, { -1.5, 10.5 }, { -8, 6.5 }, { -10.5, -1 }, { -6, -3.5 },
    { -6.5, -8 }, { 0.5, -10.5 }, { 4, -7 }, { 8.5, -6 } },
  { peak = { -2, 0 }, { 10, 3.5 }, { 4.5, 9.5 }, { -4, 9.5 }, { -5, 5.5 }, { -10, 3.5 }, { -9.5, -4 }, { -4.5, -9.5 },
    { 0, -7.5 }, { 4.5, -9.5 }, { 9.5, -4.5 }, { 6, -0.5 } },
  { peak = { 1, -2.5 }, { 10.5, -1.5 }, { 9, 5 }, { 5, 6 }, { 3, 10 }, { -5.5, 9 }, { -9.5, 4.5 }, { -7, 0.5 },
    { -10, -3 }, { -6.5, -8.5 }, { -1, -10 }, { 6.5, -8 } },
  { peak = { -1.5, 2 }, { 9.5, 0 }, { 8, 6.5 }, { 0.5, 10.5 }, { -3, 7 }, { -7.5, 7.5 }, { -10.5, 0.5 }, { -8, -6.5 },
    { -2.5, -9.5 }, { 3, -10 }, { 3.5, -6 }, { 9, -5.5 } },
}

---For each outline, its faces, and the angle at which each looks outwards.
---@type table<Shape, { outline: Shape, angle: number }[]>
local faces = {}

for index, rock in ipairs(ROCKS) do
  local outline = shape { unpack(rock) }
  Rocks.outlines[index], faces[outline] = outline, {}
  for first = 1, #rock, 2 do
    local middle = rock[first + 1] or rock[first]
    local face = shape { rock.peak, rock[first], middle, rock[first + 2] or rock[1] }
    table.insert(faces[outline], { outline = face, angle = math.atan2(middle[2], middle[1]) })
  end
end

---Fills a rock in. An outline from a mod has no faces, and is left hollow.
---@param screen Screen
---@param outline Shape
---@param rock Asteroid
---@param sun number The angle that the light comes from.
function Rocks.shade(screen, outline, rock, sun)
  if not faces[outline] then
    return
  end
  local at, angle, scale = rock.position, rock.angle, rock.radius / 10
  screen:fill_shape(outline, at, angle, scale, Art.hull)
  for _, face in ipairs(faces[outline]) do
    local light = (1 + math.cos(face.angle + angle - sun)) / 2
    screen:fade(Rocks.darkest + (Rocks.lightest - Rocks.darkest) * light * light)
    screen:fill_shape(face.outline, at, angle, scale, rock.color)
  end
  screen:fade()
end

return Rocks
