-- While the guardian fights, shows its plates at the foot of the screen, and what to do about the next one.
local art = require "lib.art"
local key_names = require "lib.key_names"

---@class CavernPlates: Flyer
---@field guardian CavernGuardian?
local Plates = { layer = 20, top = 704, width = 520 }

---@param _ number
---@param fleets Fleets
function Plates:tick(_, fleets)
  local guardian = fleets:first("deep_guardian")
  self.guardian = guardian and guardian.target and fleets:count("ship") > 0 and guardian or nil
end

---@param screen Screen
function Plates:draw(screen)
  local guardian = self.guardian
  if not guardian or not guardian.target then
    return
  end
  local left, count = (space.width - self.width) / 2, #guardian.plates
  local step = (self.width - 24) / count
  screen:fill_rect(vec(left, self.top), vec(self.width, 56), art.colors.panel)
  for index = 1, count do
    local share = guardian.health / guardian.max_health * count - (index - 1)
    local color = art.colors[guardian.plates[count + 1 - index]]
    art.bar(screen, vec(left + 14 + (index - 1) * step, self.top + 10), vec(step - 4, 9), share, color)
  end
  screen:text(self:order(guardian), vec(space.width / 2, self.top + 32), 12, art.colors[guardian:breaker()], "center")
end

---@param guardian CavernGuardian
---@return string
function Plates:order(guardian)
  local hunted = guardian.target:is("ship")
  if guardian:breaker() == "drone" then
    return hunted and "Hold its eye while the drone strikes." or "The drone's plate. Shoot to draw its eye."
  end
  return hunted and ("Your plate. Hold fire, or flare with %s."):format(key_names("flare")) or "Shoot its back."
end

return Plates
