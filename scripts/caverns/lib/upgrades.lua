-- What can be chosen between caverns. Each cavern is a new coin, so the ones taken so far are applied afresh in each.

---@class Upgrade
---@field name string
---@field text string Two lines, for its card.
---@field color Color
---@field apply fun(ship: CavernShip, drone: Drone)

local colors = require("lib.art").colors

local upgrades = {}

---@type Upgrade[]
upgrades.all = {
  {
    name = "PLATING",
    text = "The hull is stronger\nby 30.",
    color = colors.ship,
    apply = function(ship)
      ship.max_health = ship.max_health + 30
    end,
  },
  {
    name = "SILENCER",
    text = "Your shots make a\nthird less threat.",
    color = colors.ship,
    apply = function(ship)
      ship.loudness = (ship.loudness or 1) * 2 / 3
    end,
  },
  {
    name = "HEAVY SHOT",
    text = "30% more damage, and\nas much more threat.",
    color = colors.ship,
    apply = function(ship)
      ship.shot_damage = ship.shot_damage * 1.3
    end,
  },
  {
    name = "TOW BEAM",
    text = "Crystals in tow no\nlonger slow you.",
    color = colors.ship,
    apply = function(ship)
      ship.drag = 0
    end,
  },
  {
    name = "QUICK FLARE",
    text = "The flare recharges\n3 s sooner.",
    color = colors.drone,
    apply = function(_, drone)
      drone.flare_every = drone.flare_every - 3
    end,
  },
  {
    name = "ARMOUR",
    text = "The drone can take\ntwice as much.",
    color = colors.drone,
    apply = function(_, drone)
      drone.max_health = drone.max_health * 2
      drone.health = drone.max_health
    end,
  },
  {
    name = "STINGER",
    text = "The drone's shots do\nfour times the harm.",
    color = colors.drone,
    apply = function(_, drone)
      drone.shot_damage = drone.shot_damage * 4
    end,
  },
  {
    name = "MEDIC",
    text = "Each flare mends\nyour hull by 6.",
    color = colors.drone,
    apply = function(_, drone)
      drone.flare_heals = 6
    end,
  },
}

---@param name string
---@return Upgrade
function upgrades.named(name)
  for _, upgrade in ipairs(upgrades.all) do
    if upgrade.name == name then
      return upgrade
    end
  end
  error(("there is no upgrade called %q"):format(tostring(name)), 2)
end

---The names of up to `count` upgrades, drawn at random from those that are not `taken`.
---@param taken string[]
---@param count integer
---@return string[]
function upgrades.offer(taken, count)
  local owned, left, offered = {}, {}, {}
  for _, name in ipairs(taken) do
    owned[name] = true
  end
  for _, upgrade in ipairs(upgrades.all) do
    left[#left + 1] = not owned[upgrade.name] and upgrade.name or nil
  end
  for index = 1, math.min(count, #left) do
    offered[index] = table.remove(left, math.random(#left))
  end
  return offered
end

return upgrades
