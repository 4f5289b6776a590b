---@type Game
return {
  title = "My game",
  size = { 1024, 768 },
  wrap = true,
  pause_on_blur = false, -- keep flying while your editor has the focus; Esc still pauses
  keys = {
    left = { "left", "a", "pad_left" },
    right = { "right", "d", "pad_right" },
    up = { "up", "w", "pad_up" },
    down = { "down", "s", "pad_down" },
  },
  start = "play",
  coins = {
    -- A coin only seeds the mix. From then on the flyers look after themselves.
    play = function(fleets)
      fleets:add("player")
      for _ = 1, 5 do
        fleets:add("star")
      end
    end,
  },
}
