-- The shapes and colours that the game and its title screen share. Every shape points right.
local Ease = require "lib.ease"

local art = {}

art.colors = {
  ship = "#d6f6ff",
  flame = "#5cc8ff",
  drone = "#5dffa0",
  danger = "#ff5c72",
  sentry = "#ffa53d",
  brute = "#ff5a4d",
  lancer = "#ff6ee0",
  thief = "#c3a2ff",
  guardian = "#ff3d8b",
  crystal = "#ffe45e",
  exit = "#8affff",
  text = "#d5e3ec",
  faint = "#7f95a6",
  panel = "#02040ad9",
}

---A shape from the points of its lower half, nose first.
---@param half number[][]
---@return Shape
local function mirrored(half)
  local points = { table.unpack(half) }
  for index = #half, 1, -1 do
    if half[index][2] ~= 0 then
      points[#points + 1] = { half[index][1], -half[index][2] }
    end
  end
  return shape(points)
end

---An open curve, from `along(0)` to `along(1)`.
---@param steps integer
---@param along fun(share: number): Vec
---@return Shape
local function curve(steps, along)
  local points = { open = true }
  for step = 0, steps do
    points[step + 1] = along(step / steps)
  end
  return shape(points)
end

art.ship = mirrored { { 16, 0 }, { 4, 4 }, { -4, 12 }, { -11, 11 }, { -6, 5 }, { -9, 0 } }
art.flame = shape { { -12, -4 }, { -32, 0 }, { -12, 4 }, { -21, 0 } }
art.sentry = mirrored { { 17, 0 }, { 5, 3 }, { 13, 11 }, { 0, 8 }, { -5, 15 }, { -12, 7 }, { -12, 0 } }
art.brute = mirrored { { 10, 0 }, { 12, 6 }, { 21, 10 }, { 10, 17 }, { -4, 17 }, { -8, 10 }, { -17, 8 }, { -14, 0 } }
art.lancer = mirrored { { 26, 0 }, { 3, 3 }, { -2, 7 }, { -14, 15 }, { -8, 4 }, { -13, 0 } }
art.thief = mirrored { { 8, 0 }, { 15, 4 }, { 6, 5 }, { 1, 3 }, { -4, 7 }, { -11, 5 }, { -14, 0 } }
art.guardian =
  mirrored { { 17, 0 }, { 39, 8 }, { 21, 13 }, { 28, 28 }, { 8, 22 }, { -4, 33 }, { -12, 19 }, { -28, 16 }, { -22, 0 } }
art.gift = mirrored { { 14, 0 }, { 4, 4 }, { 0, 14 }, { -4, 4 }, { -14, 0 } }
local LEGS = shape { open = true, { 11, 14 }, { 4, 11 }, { 0, 4 }, { 0, 17 }, { 0, 4 }, { -5, 11 }, { -12, 14 } }
art.gem = mirrored { { 14, 0 }, { 6, 8 }, { -6, 8 }, { -14, 0 } }
art.cross = mirrored { { 7, 2.5 }, { 2.5, 2.5 }, { 2.5, 7 }, { -2.5, 7 }, { -2.5, 2.5 }, { -7, 2.5 } }
art.chevron = shape { open = true, { -3, -5 }, { 3, 0 }, { -3, 5 } }
art.needle = mirrored { { 7, 0 }, { -4, 5 }, { -2, 0 } }
art.bracket = shape { open = true, { 0.6, 0.9 }, { 0.9, 0.9 }, { 0.9, 0.6 } }
-- Grass, a toadstool and a cluster of quartz, rooted at the origin.
art.growths = {
  shape { open = true, { 13, -9 }, { 7, -4 }, { 0, -2 }, { 10, -1 }, { 19, 2 }, { 0, 2 }, { 6, 4 }, { 11, 10 } },
  shape { open = true, { 0, 0 }, { 9, 1 }, { 8, 8 }, { 13, 5 }, { 15, 1 }, { 14, -3 }, { 10, -6 }, { 9, 1 } },
  shape { open = true, { 0, -7 }, { 9, -9 }, { 3, -3 }, { 13, -3 }, { 18, 0 }, { 2, 2 }, { 8, 8 }, { 0, 6 } },
}

art.web = curve(14, function(share)
  return vec.from_angle(share * 2 * math.pi) * (0.9 + 0.1 * math.cos(share * 14 * math.pi))
end)

local VANE = curve(5, function(share)
  return vec.from_angle(share * 1.3) * 12
end)

local SPIRAL = curve(12, function(share)
  return vec.from_angle(-share * 2.6) * (0.15 + 0.85 * share)
end)

-- Arcs of radius 1, by their half angle, made when first asked for.
local arcs = {}

---@param half number
---@return Shape
local function arc(half)
  arcs[half] = arcs[half]
    or curve(3 + math.ceil(half * 7), function(share)
      return vec.from_angle((2 * share - 1) * half)
    end)
  return arcs[half]
end

---An outline over a faint fill of its own colour.
---@param screen Screen
---@param form Shape
---@param at Vec
---@param angle number
---@param scale number
---@param color Color
function art.solid(screen, form, at, angle, scale, color)
  screen:fade(color == "white" and 0.9 or 0.25)
  screen:fill_shape(form, at, angle, scale, color)
  screen:fade()
  screen:shape(form, at, angle, scale, color)
end

---@param screen Screen
---@param at Vec The top left corner.
---@param size Vec
---@param share number From 0 to 1.
---@param color Color
function art.bar(screen, at, size, share, color)
  screen:fill_rect(at, size, "#ffffff22")
  screen:fill_rect(at, vec(size.x * Ease.clamp(share, 0, 1), size.y), color)
end

---A ring that closes as `share` goes from 0 to 1.
---@param screen Screen
---@param at Vec
---@param radius number
---@param share number
---@param color Color
function art.dial(screen, at, radius, share, color)
  local half = math.ceil(share * 32) / 32 * math.pi
  screen:shape(arc(half), at, half - math.pi / 2, radius, color)
end

---@param screen Screen
---@param at Vec
---@param angle number
---@param radius number
---@param half number How far it reaches each side of `angle`.
---@param color Color
function art.shield(screen, at, angle, radius, half, color)
  screen:shape(arc(half), at, angle, radius, color)
  screen:shape(arc(half * 0.75), at, angle, radius + 3, color)
end

---Chevrons that stream from a hunter to its prey.
---@param screen Screen
---@param from Vec
---@param to Vec
---@param time number
---@param color Color
---@param scale? number
function art.tether(screen, from, to, time, color, scale)
  local way = to - from
  local length, angle = way:length(), way:angle()
  local at = vec(0, 0)
  for along = 28 + time * 60 % 24, math.min(length - 18, 700), 24 do
    at.x, at.y = from.x + way.x * along / length, from.y + way.y * along / length
    screen:shape(art.chevron, at, angle, scale or 1, color)
  end
end

---@param screen Screen
---@param at Vec
---@param spin number
---@param color Color
function art.drone(screen, at, spin, color)
  screen:fill_circle(at, 3, color)
  screen:circle(at, 6.5, color)
  for vane = 1, 3 do
    screen:shape(VANE, at, spin + vane * 2 * math.pi / 3, 1, color)
  end
end

---A thief's legs, which scuttle as `time` passes.
---@param screen Screen
---@param at Vec
---@param angle number
---@param time number
---@param color Color
function art.legs(screen, at, angle, time, color)
  local stride = 0.3 * math.sin(time * 7)
  screen:shape(LEGS, at, angle + stride, 1, color)
  screen:shape(LEGS, at, angle + math.pi - stride, 1, color)
end

---A gem whose facets slide across it, as if it turned.
---@param screen Screen
---@param at Vec
---@param time number
---@param scale number
---@param color Color
function art.crystal(screen, at, time, scale, color)
  local middle = at + vec(0, 2 * math.sin(time * 2))
  art.solid(screen, art.gem, middle, math.pi / 2, scale, color)
  local x = 8 * scale * math.sin(time * 1.6 % math.pi - math.pi / 2)
  local upper, lower = middle + vec(x, -6 * scale), middle + vec(x, 6 * scale)
  screen:line(middle + vec(0, -14 * scale), upper, color)
  screen:line(upper, lower, color)
  screen:line(lower, middle + vec(0, 14 * scale), color)
end

---@param screen Screen
---@param at Vec
---@param radius number
---@param spin number
---@param open boolean?
function art.exit(screen, at, radius, spin, open)
  local color = open and art.colors.exit or art.colors.faint
  screen:fill_circle(at, radius, "black")
  screen:circle(at, radius, color)
  for arm = 1, 6 do
    local angle = spin + arm * math.pi / 3
    screen:shape(open and SPIRAL or arc(0.3), at, angle, open and radius or radius - 7, color)
  end
  if open then
    local ripple = spin * 0.3 % 1
    screen:fade(ripple * 0.6)
    screen:circle(at, radius * (2 - ripple), color)
    screen:fade()
  end
end

return art
