-- The colours, the buttons and the line of key hints that both screens share.
local look = {
  ink = "#0b0e13",
  panel = "#1a202b",
  raised = "#2a3344",
  text = "#e9eef5",
  faint = "#8d9ab0",
  go = "#52e08c",
  hurry = "#ffc23d",
  flag = "#ff5a4f",
  flag_panel = "#4a1517",
  margin = 12,
  footer = 80,
  hint_size = 13,
}

---Draws `{ key, meaning }` pairs as one centred line, smaller if it would not fit.
---@param screen Screen
---@param hints string[][]
---@param y number
function look.hints(screen, hints, y)
  local gap, columns = 3, 0
  for _, hint in ipairs(hints) do
    columns = columns + #hint[1] + 1 + #hint[2] + gap
  end
  columns = columns - gap
  local size = math.min(look.hint_size, (space.width - 4 * look.margin) / columns / 0.9)
  local step = size * 0.9
  local x = (space.width - columns * step) / 2
  for _, hint in ipairs(hints) do
    screen:text(hint[1], vec(x, y), size, look.text)
    screen:text(hint[2], vec(x + (#hint[1] + 1) * step, y), size, look.faint)
    x = x + (#hint[1] + 1 + #hint[2] + gap) * step
  end
end

---@param screen Screen
---@param box ClockBox
---@param label string
---@param paper Color
---@param ink Color
function look.button(screen, box, label, paper, ink)
  local size = box.size.y * 0.45
  screen:fill_rect(box.corner, box.size, paper)
  screen:text(label, box.corner + (box.size - vec(0, size)) / 2, size, ink, "center")
end

return look
