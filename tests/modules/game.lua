-- A game with nothing in it, in which the shared modules are tested.
return {
  keys = {
    left = { "left", "a" },
    right = { "right", "d" },
    up = { "up", "w" },
    down = { "down", "s" },
    fire = { "space", "j" },
    back = { "q", "page_up" },
    forward = { "e" },
    start = { "num_enter" },
    click = { "mouse_left" },
    pad_only = { "pad_north" },
  },
  coins = { empty = function() end },
}
