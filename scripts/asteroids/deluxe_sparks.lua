-- The sparks of a shot that glances off armour. Give it a `position` and the `angle` in which they fly.

local Particles = require "lib.particles"

return Particles.kind { count = 8, speed = 380, seconds = 0.3, arc = 2, color = { "#ffffff", "#ffc857" }, layer = 3 }
