-- Runs what a test gives it: `update(dt, fleets)` in each tick, and `paint(screen)` in each draw.
local Puppet = {}

function Puppet:tick(dt, fleets)
  if self.update then
    self.update(dt, fleets)
  end
end

function Puppet:draw(screen)
  if self.paint then
    self.paint(screen)
  end
end

return Puppet
