-- A puppet with a handler for every step, each of which counts its call.
local Walker = { extends = "puppet", calls = 0, move = space.drift }

function Walker:interact_with()
  self.calls = self.calls + 1
end

Walker.begin_interactions = Walker.interact_with
Walker.end_interactions = Walker.interact_with
Walker.tick = Walker.interact_with

return Walker
