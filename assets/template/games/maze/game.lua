---@type Game
return {
  title = "My game",
  background = "#14121f",
  pause_on_blur = false, -- keep playing while your editor has the focus; Esc still pauses
  keys = {
    left = { "left", "pad_left" },
    right = { "right", "pad_right" },
    up = { "up", "pad_up" },
    down = { "down", "pad_down" },
    fire = { "enter", "space", "mouse_left", "pad_south" },
  },
  start = "title",
  coins = { -- A coin only seeds the mix. From then on the flyers look after themselves.
    title = function(fleets, data)
      fleets:add("title", data)
    end,
    play = function(fleets)
      fleets:add("level")
    end,
  },
}
