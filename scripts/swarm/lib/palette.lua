-- A calm boid's colour tells its heading, so a turn crosses the flock as a band. Gold is fear, and red is danger.
local palette = {
  panic = "#ffe9a8",
  rage = "#ff3d3d",
  queen = "#ff7ad9",
  ship = "#ffffff",
  shield = "#6dffb8",
  text = "#e8f0ff",
  faint = "#8fa0c8",
  shade = "#03040cd0",
  haze = "#ffffff36", -- The air, where a white light falls on it.
  night = "#0e1230", -- What is left of that in the dark.
  panel = "#060916f2",
  nerve = "#ffd24a",
}

-- Round the compass, from flying left.
local WHEEL = { { 30, 225, 190 }, { 40, 170, 255 }, { 70, 100, 255 }, { 165, 90, 255 }, { 60, 150, 255 } }
local FEAR = { 255, 205, 80 }
local HEADINGS, CROWDS, FRIGHTS = 32, 5, 8

---@param heading integer
---@param crowd integer
---@param fright integer
---@return Color
local function mix(heading, crowd, fright)
  local place = heading / HEADINGS * #WHEEL
  local from, to = WHEEL[math.floor(place) % #WHEEL + 1], WHEEL[(math.floor(place) + 1) % #WHEEL + 1]
  local color = "#"
  for channel = 1, 3 do
    local calm = (from[channel] + (to[channel] - from[channel]) * (place % 1)) * (0.62 + 0.38 * crowd / CROWDS)
    color = color .. ("%02x"):format(math.floor(calm + (FEAR[channel] - calm) * math.min(1, 1.4 * fright / FRIGHTS)))
  end
  return color
end

-- Every colour is made here, once, since building a string for each boid would cost more than drawing it.
local colors = {}
for fright = 0, FRIGHTS do
  colors[fright] = {}
  for crowd = 0, CROWDS do
    colors[fright][crowd] = {}
    for heading = 0, HEADINGS do
      colors[fright][crowd][heading] = mix(heading, crowd, fright)
    end
  end
end

local floor = math.floor
local PER_RADIAN, AHEAD = HEADINGS / (2 * math.pi), HEADINGS / 2 + 0.5

---@param heading number From -pi to pi.
---@param crowding number
---@param fright number From 0 to 1.
---@return Color
function palette.of(heading, crowding, fright)
  local by_heading = colors[floor(fright * FRIGHTS)][crowding < CROWDS and floor(crowding) or CROWDS]
  return by_heading[floor(heading * PER_RADIAN + AHEAD)]
end

return palette
