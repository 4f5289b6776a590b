-- What can be offered between waves. Each may be taken more than once.

---@class SwarmUpgradeChoice
---@field name string
---@field effect string What it does, in a few words.
---@field color Color
---@field icon Shape
---@field apply fun(ship: SwarmShip)

---@type SwarmUpgradeChoice[]
return {
  {
    name = "RAPID FIRE",
    effect = "a quarter more shots",
    color = "#ffa94d",
    icon = shape { { 5, -17 }, { -10, 3 }, { -1, 3 }, { -5, 17 }, { 10, -3 }, { 1, -3 } },
    apply = function(ship)
      ship.shot_every = ship.shot_every / 1.25
    end,
  },
  {
    name = "PIERCING",
    effect = "through two more boids",
    color = "#ff7ad9",
    icon = shape { { 0, -18 }, { 10, -2 }, { 3, -4 }, { 3, 16 }, { -3, 16 }, { -3, -4 }, { -10, -2 } },
    apply = function(ship)
      ship.extra_pierce = ship.extra_pierce + 2
    end,
  },
  {
    name = "ARMOUR",
    effect = "a larger shield",
    color = "#6dffb8",
    icon = shape { { 0, -16 }, { 13, -11 }, { 11, 6 }, { 0, 17 }, { -11, 6 }, { -13, -11 } },
    apply = function(ship)
      ship.max_shield, ship.shield = ship.max_shield + 20, ship.shield + 20
    end,
  },
  {
    name = "QUICK PULSE",
    effect = "ready a quarter sooner",
    color = "#ffe9a8",
    icon = shape { { 0, -18 }, { 5, -5 }, { 18, 0 }, { 5, 5 }, { 0, 18 }, { -5, 5 }, { -18, 0 }, { -5, -5 } },
    apply = function(ship)
      ship.pulse_seconds = ship.pulse_seconds * 0.75
    end,
  },
  {
    name = "ENGINE",
    effect = "a fifth more speed",
    color = "#7fc4ff",
    icon = shape { { 0, -16 }, { 15, 4 }, { 15, 14 }, { 0, -2 }, { -15, 14 }, { -15, 4 } },
    apply = function(ship)
      ship.acceleration = ship.acceleration * 1.2
    end,
  },
}
