---@type Game
return {
  title = "My platformer",
  size = { 320, 180 },
  pixel_art = true,
  pause_on_blur = false, -- keep playing while your editor has the focus; Esc still pauses
  keys = {
    left = { "left", "a", "pad_left" },
    right = { "right", "d", "pad_right" },
    down = { "down", "s", "pad_down" },
    read = { "up", "w", "pad_up" },
    jump = { "space", "z", "pad_south" },
  },
  coins = { play = function() end }, -- The level is resident, so every coin has one.
}
