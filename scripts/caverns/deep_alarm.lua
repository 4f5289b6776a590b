-- The cry of a crystal as it is first taken, or of a guard that has been shot into turning. Every guard within earshot
-- takes `ship` for a threat.
local Ease = require "lib.ease"
local art = require "lib.art"
local senses = require "lib.senses"

---@class CavernAlarm: Body
---@field ship CavernShip
---@field crier Guard?
local Alarm = {
  extends = "body",
  layer = 4,
  paint_reach = 400,
  threat = 110, -- It raises the ship's threat to this, which a flare outdoes.
  earshot = 14, -- In cells' walk.
  life = 0.8,
  roused = 0,
}

---@param fleets Fleets
function Alarm:init(fleets)
  Alarm.super.init(self, fleets)
  for _, guard in ipairs(fleets:all("guard")) do
    local short = self.threat - guard.threat:value(self.ship)
    if
      guard ~= self.crier
      and guard.position
      and short > 0
      and senses.within_walk(guard, self.position, self.earshot)
    then
      guard.threat:damage(self.ship, short)
      self.roused = self.roused + 1
    end
  end
  if self.roused > 0 then
    self:say("call")
  else
    fleets:remove(self)
  end
end

---@param _ number
---@param fleets Fleets
function Alarm:tick(_, fleets)
  if self.age >= self.life then
    fleets:remove(self)
  end
end

---@param screen Screen
function Alarm:paint(screen)
  local share = Ease.out_quad(self.age / self.life)
  screen:fade(1 - share)
  for ring = 1, 3 do
    screen:circle(self.position, share * (280 + 40 * ring), art.colors.danger)
  end
end

return Alarm
