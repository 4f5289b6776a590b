-- A song that rises at once with the danger and calms slowly. It gives way to any other music, such as a mod's.
local Ease = require "lib.ease"

---@class Soundtrack
---@field name string
---@field intensity number From 0 to 1.
---@field volume number From 0 to 1.
---@field calm_seconds number How long the intensity takes to fall from 1 to 0.
local Soundtrack = { intensity = 0, volume = 1, calm_seconds = 8 }
Soundtrack.__index = Soundtrack

---@param name string A song in `sounds/`, as `sound.track` gives it: in lower case, with `_` for a space.
---@return Soundtrack
function Soundtrack.new(name)
  return setmetatable({ name = name }, Soundtrack)
end

---Plays it, unless other music is playing.
---@param dt number
---@param danger number From 0 to 1.
function Soundtrack:tick(dt, danger)
  self.intensity = Ease.clamp(math.max(danger, self.intensity - dt / self.calm_seconds), 0, 1)
  if sound.track() == nil or sound.track() == self.name then
    sound.music(self.name, self.volume, self.intensity)
  end
end

---Fades it out, if it is what is playing.
function Soundtrack:stop()
  if sound.track() == self.name then
    sound.music(nil)
  end
end

return Soundtrack
