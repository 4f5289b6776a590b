-- Where things stand on the screen, and the words for them.

local Art = require "lib.art"
local key_names = require "lib.key_names"

local Hud = { margin = 36, top = 26, panel_width = 130 }

---The top left of a player's score. The players are spread along the top edge.
---@param player integer
---@param players integer
---@return Vec
function Hud.corner(player, players)
  local room = space.width - 2 * Hud.margin - Hud.panel_width
  return vec(Hud.margin + room * (player - 1) / math.max(1, players - 1, player - 1), Hud.top)
end

---@param player integer
---@return Color
function Hud.color(player)
  return Art.players[(player - 1) % #Art.players + 1]
end

---Draws a line of text in the middle of the screen's width.
---@param screen Screen
---@param text string
---@param y number
---@param size number
---@param color Color
function Hud.centered(screen, text, y, size, color)
  screen:text(text, vec(space.width / 2, y), size, color, "center")
end

---A labelled bar at the foot of the screen.
---@param screen Screen
---@param label string
---@param x number Its middle.
---@param share number How full it is.
---@param color Color
function Hud.gauge(screen, label, x, share, color)
  local at, size = vec(x - 70, space.height - 32), vec(140, 7)
  screen:text(label, vec(x, at.y - 20), 11, Art.plain, "center")
  screen:rect(at, size, Art.dim)
  screen:fill_rect(at, vec(size.x * share, size.y), color)
end

---The first keys now bound to an action, such as "LEFT/A".
---@param action string
---@param most? integer One by default.
---@return string
function Hud.keys(action, most)
  return key_names(action, { most = most, between = "/" })
end

return Hud
