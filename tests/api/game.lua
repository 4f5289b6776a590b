-- A bare game for the tests of the API.
return {
  size = { 1000, 800 },
  wrap = true,
  keys = { fire = { "space" }, left = { "left" }, right = { "right" }, up = { "up" }, down = { "down" } },
}
