-- Generates a dungeon of the usual size in every cycle.
local generate = require("lib.dungeon").generate

local Usual = { plan = { width = 64, height = 56, rooms = 10 } }

function Usual:tick()
  generate(self.plan)
end

return Usual
