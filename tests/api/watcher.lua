-- A puppet that goes on while the world is paused, and counts the puppets that it meets.
local Watcher = { extends = "puppet", runs_paused = true, met = 0 }

function Watcher:interact_with_puppet()
  self.met = self.met + 1
end

return Watcher
