-- Health, the flare, the crystals, the score, and the name of each new cavern.
local art = require "lib.art"
local depths = require "lib.depths"
local key_names = require "lib.key_names"

---@class Hud: Flyer
local Hud = { layer = 20, banner_time = 3.2, fade_time = 0.6, low_health = 0.3, lagging = 0, beat = 0 }

local colors = art.colors
local BAR = vec(150, 9)

---@param dt number
---@param fleets Fleets
function Hud:tick(dt, fleets)
  self.expedition, self.ship, self.drone = fleets:first("expedition"), fleets:first("ship"), fleets:first("drone")
  self.crystals, self.ended = fleets:count("crystal"), fleets:count("ending") > 0
  self.health = self.ship and self.ship.health / self.ship.max_health or 0
  -- What the last blows took stays on the bar for a moment.
  self.lagging = math.max(self.health, self.lagging - 0.25 * dt)
  self.beat = self.beat + dt
  if self.health > 0 and self.health <= self.low_health and self.beat >= 1.1 and not self.ended then
    self.beat = 0
    sound.play("heartbeat")
  end
end

---@param screen Screen
function Hud:draw(screen)
  if self.ended or not self.expedition then
    return
  end
  self:draw_veils(screen)
  screen:fill_rect(vec(12, 12), vec(246, 88), colors.panel)
  self:draw_gauges(screen)
  self:draw_progress(screen)
  self:draw_banner(screen)
end

---Red edges after a blow, and darkness on the way in and out.
---@param screen Screen
function Hud:draw_veils(screen)
  local ship, size = self.ship, vec(space.width, space.height)
  local sting = ship and 1 - (ship.age - ship.hurt_at) / 0.35 or 0
  for step = 1, sting > 0 and 8 or 0 do
    screen:fade(sting * (1 - step / 9) ^ 2)
    screen:rect(vec(step * 3 - 2, step * 3 - 2), size - vec(step * 6 - 4, step * 6 - 4), colors.danger)
  end
  local dark = math.max(1 - self.expedition.time / self.fade_time, ship and ship.leaving and ship.leaving * 2 - 1 or 0)
  if dark > 0 then
    screen:fade(dark)
    screen:fill_rect(vec(0, 0), size, "black")
  end
  screen:fade()
end

---@param screen Screen
function Hud:draw_gauges(screen)
  local low = self.health <= self.low_health
  local hull = low and colors.danger or colors.ship
  screen:text("HULL", vec(24, 24), 11, low and self.beat < 0.4 and "white" or hull)
  art.bar(screen, vec(94, 25), BAR, self.lagging, "#a02838")
  screen:fill_rect(vec(94, 25), vec(BAR.x * self.health, BAR.y), hull)
  local drone = self.drone
  if not drone then
    return
  end
  local color = drone.unconscious and colors.faint or colors.drone
  screen:text(drone.unconscious and "DOWN" or "DRONE", vec(24, 50), 11, color)
  art.bar(screen, vec(94, 51), BAR, drone.health / drone.max_health, color)
  local ready = drone.flare_in == 0 and not drone.unconscious
  screen:text("FLARE", vec(24, 76), 11, ready and colors.drone or colors.faint)
  if ready then
    screen:text("press " .. key_names("flare"), vec(94, 76), 11, colors.drone)
  else
    art.bar(screen, vec(94, 80), vec(BAR.x, 3), 1 - drone.flare_in / drone.flare_every, colors.faint)
  end
end

---@param screen Screen
function Hud:draw_progress(screen)
  local middle, held = space.width / 2, self.ship and #self.ship.cargo or 0
  local width = math.max(150, self.crystals * 24 + 24)
  screen:fill_rect(vec(middle - width / 2, 12), vec(width, 72), colors.panel)
  screen:text(self.expedition.score, vec(middle, 22), 20, colors.text, "center")
  for index = 1, self.crystals do
    local at = vec(middle + (index - (self.crystals + 1) / 2) * 24, 64)
    if index <= held then
      screen:fill_shape(art.gem, at, math.pi / 2, 0.75, colors.crystal)
    else
      screen:shape(art.gem, at, math.pi / 2, 0.75, "#ffe45e66")
    end
  end
end

---@param screen Screen
function Hud:draw_banner(screen)
  local expedition, middle = self.expedition, space.width / 2
  local depth = depths[expedition.depth]
  if expedition.time >= self.banner_time or not depth then
    return
  end
  screen:fade(math.min(1, self.banner_time - expedition.time))
  screen:fill_rect(vec(middle - 290, 190), vec(580, expedition.bonus and 118 or 92), colors.panel)
  screen:text(("DEPTH %d OF %d"):format(expedition.depth, #depths), vec(middle, 204), 13, colors.text, "center")
  screen:text(depth.name, vec(middle, 234), 28, depth.wall, "center")
  if expedition.bonus then
    screen:text("descent bonus " .. expedition.bonus, vec(middle, 284), 11, colors.crystal, "center")
  end
end

return Hud
