-- One of the upgrades on offer where the ship arrives. Flying into it takes it, and the others vanish.
local Ease = require "lib.ease"
local art = require "lib.art"
local upgrades = require "lib.upgrades"

---@class CavernGift: Body
---@field upgrade string Its name in lib/upgrades.lua.
---@field card Vec From the gift to the middle of its card.
local Gift = {
  extends = "body",
  layer = 6,
  within = { ship = 4 },
  radius = 18,
  paint_reach = 260,
  color = art.colors.crystal,
  ready_after = 0.9, -- A key still held from the last cavern must not choose.
  card = vec(0, 74),
}

local CARD = vec(232, 84)

---@param ship CavernShip
---@param fleets Fleets
function Gift:interact_with_ship(ship, fleets)
  if self.age < self.ready_after or not fleets:remove(self) then
    return
  end
  for _, other in ipairs(fleets:all("deep_gift")) do
    fleets:remove(other)
  end
  local upgrade, old_hull = upgrades.named(self.upgrade), ship.max_health
  upgrade.apply(ship, fleets:first("drone") or fleets:add("drone", { position = ship.position }))
  ship.health = ship.health + ship.max_health - old_hull
  for _, log in ipairs(fleets:all("deep_log")) do
    table.insert(log.upgrades, upgrade.name)
  end
  self:emit(fleets, "score", { text = upgrade.name, color = upgrade.color })
  self:emit(fleets, "burst", { color = upgrade.color, size = 110, life = 0.6, ring = true })
  sound.play("gift")
end

---@param screen Screen
function Gift:paint(screen)
  local upgrade, middle = upgrades.named(self.upgrade), self.position + self.card
  local grown = Ease.out_cubic(self.age / self.ready_after)
  art.solid(screen, art.gift, self.position, self.age, grown, upgrade.color)
  screen:circle(self.position, (self.radius + 3 + 2 * math.sin(self.age * 4)) * grown, upgrade.color)
  screen:fade(grown)
  screen:fill_rect(middle - CARD / 2, CARD, art.colors.panel)
  screen:text(upgrade.name, middle + vec(0, -30), 15, upgrade.color, "center")
  screen:text(upgrade.text, middle + vec(0, -2), 11, art.colors.text, "center")
  screen:fade(grown * 0.4)
  screen:rect(middle - CARD / 2, CARD, upgrade.color)
end

return Gift
