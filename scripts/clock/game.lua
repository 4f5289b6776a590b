local choices = require "lib.choices"

---@type Game
return {
  title = "Game Clock",
  description = "A clock for chess, go and board games, for 1 to 12 players.",
  size = { 1280, 720 },
  wrap = false,
  background = "#0b0e13",
  -- A match goes on whatever the desktop does, and no single key may restart or rewind it.
  pause_on_blur = false,
  tool_keys = false,
  effects = false,
  keys = {
    left_side = { "left_shift", "pad_left_bumper", "pad_left_trigger" },
    right_side = { "right_shift", "pad_right_bumper", "pad_right_trigger" },
    end_turn = { "space", "pad_south" },
    pause = { "p", "pad_select" },
    take_back = { "backspace", "pad_west" },
    switch = { "tab", "pad_north" },
    leave = { "r", "pad_east" },
    start = { "enter", "num_enter", "pad_south" },
    up = { "up", "pad_up" },
    down = { "down", "pad_down" },
    left = { "left", "pad_left" },
    right = { "right", "pad_right" },
    club_rematch = { "n", "pad_south" },
    club_click = { "mouse_left" },
    club_more = { "wheel_up" },
    club_less = { "wheel_down" },
  },
  labels = {
    left_side = "End left's turn",
    right_side = "End right's turn",
    end_turn = "End anyone's turn",
    pause = "Pause the clocks",
    take_back = "Take back; erase",
    switch = "Switch clocks",
    leave = "Set-up (hold)",
    start = "To the match",
    up = "Up; give time",
    down = "Down; take time",
    left = "Left",
    right = "Right",
    club_rematch = "Rematch (hold)",
    club_click = "Click",
    club_more = "Raise a value",
    club_less = "Lower a value",
  },
  -- The clocks themselves take taps. The legend offers more while they stand.
  touch = {
    buttons = { { "pause", "Pause" } },
    coins = {
      setup = {
        stick = { left = "left", right = "right", up = "up", down = "down" },
        buttons = { { "start", "Start" } },
      },
    },
  },
  start = "setup",
  coins = {
    ---@param fleets Fleets
    setup = function(fleets)
      fleets:add("setup")
    end,
    ---@param fleets Fleets
    ---@param options? MatchOptions The remembered choices by default.
    match = function(fleets, options)
      local chosen = choices.load()
      local arbiter = fleets:add("arbiter", {
        options = options or choices.options(chosen),
        names = chosen.names,
        stop = choices.stops(chosen),
      })
      for player = 1, arbiter.match.players do
        fleets:add("face", { arbiter = arbiter, player = player })
      end
      fleets:add("legend", { arbiter = arbiter })
    end,
  },
}
