-- The music of the deluxe coin. It rises with the wave, the rocks near the ship, a saucer and a boss.

local Soundtrack = require "lib.soundtrack"

---@class DeluxeMusic: Flyer
local DeluxeMusic = {
  near = 220,
  -- What each adds to the danger, which is at its height at 1.
  each_wave = 0.03,
  most_for_waves = 0.35,
  each_near_rock = 0.12,
  each_saucer = 0.3,
  each_boss = 0.7,
}

function DeluxeMusic:init()
  self.song = Soundtrack.new("deluxe")
end

---@param dt number
---@param fleets Fleets
function DeluxeMusic:tick(dt, fleets)
  if fleets:first("game_over") then
    self.song:stop()
  else
    self.song:tick(dt, self:danger(fleets))
  end
end

---@param fleets Fleets
---@return number
function DeluxeMusic:danger(fleets)
  local ship, waves = fleets:first("ship"), fleets:first("wave_maker")
  if not ship then
    return 0
  end
  local danger = math.min(self.most_for_waves, self.each_wave * (waves and waves.wave or 0))
  for _, rock in ipairs(fleets:all("asteroid")) do
    danger = danger + (space.distance(rock.position, ship.position) < self.near and self.each_near_rock or 0)
  end
  return danger + self.each_saucer * fleets:count("saucer") + self.each_boss * fleets:count("deluxe_boss")
end

return DeluxeMusic
