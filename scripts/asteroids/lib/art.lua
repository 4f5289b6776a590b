-- The outlines and colours that more than one kind draws.

local Art = {
  -- Points right, and fits a circle of radius 16.
  ship = shape { { 19, 0 }, { -13, 12 }, { -9, 5 }, { -9, -5 }, { -13, -12 } },
  cockpit = shape { { 9, 0 }, { -2, 3.5 }, { -4, 0 }, { -2, -3.5 } },

  hull = "#0a121e", -- fills a craft, so that stars do not show through it
  bright = "#f2f8ff",
  plain = "#b4c4d6",
  dim = "#6c7f96",
  accent = "#ffc857",
  danger = "#ff6b5e",
  players = { "#8fe8ff", "#ffc857", "#9dffa8", "#ff9de2" },
}

---A ship is drawn in its player's colour, unless it has been given one that is not the usual.
---@param color Color? The ship's own.
---@param trim Color Its player's.
---@return Color
function Art.ship_color(color, trim)
  return color ~= Art.players[1] and color or trim
end

return Art
