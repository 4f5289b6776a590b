-- Dots that fly from a `position` and fall. They hurt nothing. Any field of a particle style can be given.

local Particles = require "lib.particles"

return Particles.kind {
  figure = "square",
  size = 1.5,
  count = 8,
  speed = 260,
  seconds = 0.5,
  gravity = vec(0, 500),
  layer = 2,
}
