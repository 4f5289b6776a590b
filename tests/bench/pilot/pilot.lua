-- Prints what Asteroids' test bot would press, so that a program outside can press it.
local Bot = require "lib.bot"

local Pilot = { resident = true }

function Pilot:tick(_, fleets)
  local actions = Bot.decide(fleets)
  -- Between games, tapping start gets past the initials and into the next one.
  self.cycles = (self.cycles or 0) + 1
  actions.start = fleets:count("game_over") > 0 and self.cycles % 30 == 0 or nil
  for action in pairs(actions) do
    print(action)
  end
end

return Pilot
