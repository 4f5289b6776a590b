-- A flyer that does whatever a test gives it to do.
local Puppet = {}

function Puppet:tick(_, fleets)
  if self.on_tick then
    self:on_tick(fleets)
  end
end

function Puppet:draw(screen)
  if self.on_draw then
    self.on_draw(screen)
  end
end

return Puppet
