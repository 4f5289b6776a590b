return {
  id = "probe",
  title = "</title><script>document.title = 'ran'</script> & \"co\"",
  size = { 400, 300 },
  start = "play",
  -- So that only a hidden tab stops it.
  pause_on_blur = false,
  keys = {
    left = { "left", "pad_left" },
    up = { "up", "pad_up" },
    fire = { "space", "mouse_left", "pad_south" },
    turn = { "wheel_up" },
    fail = { "x" },
  },
  labels = { fire = "<b>Fire</b>" },
  coins = {
    play = function(fleets)
      fleets:add("probe")
    end,
  },
}
