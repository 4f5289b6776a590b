-- Solid seven-segment digits. The font's thin strokes cannot be read across a table.
local digits = {
  -- The least and greatest width of a digit, as parts of its height.
  narrowest = 0.43,
  widest = 0.56,
  -- As parts of a digit's width.
  thickness = 0.25,
  spacing = 0.15,
  -- The size of the digits after the point.
  fraction = 0.55,
}

-- Clockwise from the top, a to f; g is the middle.
local LIT = {
  ["0"] = "abcdef",
  ["1"] = "bc",
  ["2"] = "abdeg",
  ["3"] = "abcdg",
  ["4"] = "bcfg",
  ["5"] = "acdfg",
  ["6"] = "acdefg",
  ["7"] = "abc",
  ["8"] = "abcdefg",
  ["9"] = "abcdfg",
  ["d"] = "bcdeg",
}
-- The widths of the other characters, as parts of a digit's.
local NARROW = { [":"] = 0.25, ["."] = 0.2, ["-"] = 0.5, [" "] = 0.2 }

---The segments of a digit 1 wide, from its top left corner.
---@param tall number
---@return table<string, Shape>
local function build(tall)
  local thick, seam, middle = digits.thickness, 0.018, tall / 2
  local bevel, half = thick * 0.36, thick / 2
  local top = {
    { bevel + seam, bevel - seam },
    { 2 * bevel, 0 },
    { 1 - 2 * bevel, 0 },
    { 1 - bevel - seam, bevel - seam },
    { 1 - thick - seam, thick - seam },
    { thick + seam, thick - seam },
  }
  local side = {
    { 0, 2 * bevel },
    { bevel - seam, bevel + seam },
    { thick - seam, thick + seam },
    { thick - seam, middle - half - seam },
    { half - seam, middle - seam },
    { half / 2, middle - seam },
    { 0, middle - half / 2 - seam },
  }
  local bar = {
    { half + seam, middle },
    { thick + seam, middle - half },
    { 1 - thick - seam, middle - half },
    { 1 - half - seam, middle },
    { 1 - thick - seam, middle + half },
    { thick + seam, middle + half },
  }

  ---@param points number[][]
  ---@param across boolean
  ---@param down boolean
  ---@return Shape
  local function mirrored(points, across, down)
    local copy = {}
    for index, point in ipairs(points) do
      copy[index] = { across and 1 - point[1] or point[1], down and tall - point[2] or point[2] }
    end
    return shape(copy)
  end

  return {
    a = shape(top),
    b = mirrored(side, true, false),
    c = mirrored(side, true, true),
    d = mirrored(top, false, true),
    e = mirrored(side, false, true),
    f = shape(side),
    g = shape(bar),
  }
end

---@type table<integer, table<string, Shape>>
local built = {}

---The width of the text, in digits.
---@param text string
---@return number
local function measure(text)
  local width, scale = 0, 1
  for character in text:gmatch(".") do
    width = width + ((NARROW[character] or 1) + digits.spacing) * scale
    scale = character == "." and digits.fraction or scale
  end
  return width - digits.spacing * scale
end

---Draws a time as large as fits, centred in a box.
---@param screen Screen
---@param text string
---@param corner Vec
---@param box Vec
---@param color Color
function digits.draw(screen, text, corner, box, color)
  -- A 1 is only the right side of its place, which would push a time that begins with it off centre.
  local blank = text:sub(1, 1) == "1" and 1 - digits.thickness or 0
  local columns = measure(text) - blank
  local width = math.min(box.x / columns, box.y * digits.widest)
  -- Proportions go in steps of a twentieth, so that few sets of segments are ever built.
  local twentieths = math.floor(math.min(box.y / width, 1 / digits.narrowest) * 20)
  local tall = twentieths / 20
  built[twentieths] = built[twentieths] or build(tall)
  local x, foot = corner.x + (box.x - columns * width) / 2 - blank * width, corner.y + (box.y + tall * width) / 2

  for character in text:gmatch(".") do
    local height, across = tall * width, (NARROW[character] or 1) * width
    if LIT[character] then
      for segment in LIT[character]:gmatch(".") do
        screen:fill_shape(built[twentieths][segment], vec(x, foot - height), 0, width, color)
      end
    elseif character == ":" then
      screen:fill_circle(vec(x + across / 2, foot - height * 0.3), across * 0.55, color)
      screen:fill_circle(vec(x + across / 2, foot - height * 0.7), across * 0.55, color)
    elseif character == "." then
      screen:fill_circle(vec(x + across / 2, foot - across / 2), across / 2, color)
    elseif character == "-" then
      local thick = digits.thickness * width
      screen:fill_rect(vec(x, foot - (height + thick) / 2), vec(across, thick), color)
    end
    x = x + across + digits.spacing * width
    width = character == "." and width * digits.fraction or width
  end
end

return digits
