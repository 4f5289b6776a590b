-- Colours from numbers, each from 0 to 1. The results are "#rrggbbaa" strings, which every drawing call takes.
local Ease = require "lib.ease"
local expect = require "lib.expect"

local Color = {}

---@param name string
---@param value any
---@return number
local function number(name, value)
  expect.that(type(value) == "number" and math.abs(value) < math.huge, name, "a finite number", value, 1)
  return value
end

---@param share number
---@return integer
local function byte(share)
  return math.floor(Ease.clamp(share, 0, 1) * 255 + 0.5)
end

---Numbers outside 0 to 1 count as the nearer of those.
---@param red number
---@param green number
---@param blue number
---@param alpha? number 1 by default.
---@return Color
function Color.rgb(red, green, blue, alpha)
  return ("#%02x%02x%02x%02x"):format(
    byte(number("Color.rgb: red", red)),
    byte(number("Color.rgb: green", green)),
    byte(number("Color.rgb: blue", blue)),
    byte(number("Color.rgb: alpha", alpha or 1))
  )
end

---@param hue number Red is 0, green 1/3 and blue 2/3. It goes round, so 1 is red again.
---@param saturation number
---@param value number
---@param alpha? number 1 by default.
---@return Color
function Color.hsv(hue, saturation, value, alpha)
  hue, alpha = number("Color.hsv: hue", hue), number("Color.hsv: alpha", alpha or 1)
  saturation = Ease.clamp(number("Color.hsv: saturation", saturation), 0, 1)
  value = Ease.clamp(number("Color.hsv: value", value), 0, 1)
  ---@param own_hue number The hue at which this channel is alone.
  ---@return number
  local function channel(own_hue)
    local sixths_away = 6 * math.abs((hue - own_hue + 0.5) % 1 - 0.5)
    return value * (1 - saturation * Ease.clamp(sixths_away - 1, 0, 1))
  end
  return Color.rgb(channel(0), channel(1 / 3), channel(2 / 3), alpha)
end

-- The colours that have been asked for by name, or in a short form.
---@type table<string, Color>
local spelt_out = {}

---Only the host knows the colours' names, so a picture of one pixel is made to ask it.
---@param color string
---@return Color? hex Nil if it is no colour.
local function spell_out(color)
  if not spelt_out[color] then
    local known, picture = pcall(sprite, { "x", colors = { x = color } })
    spelt_out[color] = known and (picture:pixel(0, 0) or "#00000000") or nil
  end
  return spelt_out[color]
end

---@param name string
---@param color any
---@return number red, number green, number blue, number alpha
local function split(name, color)
  local is_hex = type(color) == "string" and (#color == 7 or #color == 9) and color:find("^#%x+$")
  local hex = is_hex and color or type(color) == "string" and spell_out(color:lower())
  expect.that(hex, name, 'a colour, such as "gold" or "#ff8000"', color, 1)
  local digits = tostring(hex):sub(2)
  local packed = tonumber(#digits == 6 and digits .. "ff" or digits, 16)
  return (packed >> 24) / 255, (packed >> 16 & 255) / 255, (packed >> 8 & 255) / 255, (packed & 255) / 255
end

---The numbers that `rgb` would make this colour from.
---@param color Color
---@return number red, number green, number blue, number alpha
function Color.parts(color)
  local red, green, blue, alpha = split("Color.parts: the colour", color)
  return red, green, blue, alpha
end

---@param from Color
---@param to Color
---@param share number 0 gives `from` and 1 gives `to`.
---@return Color
function Color.mix(from, to, share)
  local r1, g1, b1, a1 = split("Color.mix: the first colour", from)
  local r2, g2, b2, a2 = split("Color.mix: the second colour", to)
  share = Ease.clamp(number("Color.mix: share", share), 0, 1)
  local lerp = Ease.lerp
  return Color.rgb(lerp(r1, r2, share), lerp(g1, g2, share), lerp(b1, b2, share), lerp(a1, a2, share))
end

return Color
