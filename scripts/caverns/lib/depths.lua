-- The caverns, from the top down. The game is won by leaving the last.

---@class Depth
---@field name string
---@field wall string As "#rrggbb".
---@field floor Color
---@field growth Color
---@field plan DungeonPlan
---@field crystals integer
---@field flyers [string, integer][] How many of each kind are spread through the rooms.
---@field thieves integer
---@field vigor number Multiplies the guards' health and the pace of their attacks.
---@field guardian? boolean Whether the guardian holds one of the crystals, beside the exit.

---@type Depth[]
return {
  {
    name = "The Glimmer Grotto",
    wall = "#35e0d0",
    floor = "#06191d",
    growth = "#8fe07a",
    plan = { width = 46, height = 32, rooms = 5, kinds = { "cave", "cave", "round" } },
    crystals = 3,
    flyers = { { "sentry", 5 } },
    thieves = 1,
    vigor = 1,
  },
  {
    name = "The Drowned Halls",
    wall = "#4a9dff",
    floor = "#071427",
    growth = "#7df9ff",
    plan = { width = 50, height = 36, rooms = 6, kinds = { "cave", "round" } },
    crystals = 4,
    flyers = { { "brute", 3 }, { "sentry", 6 } },
    thieves = 1,
    vigor = 1.1,
  },
  {
    name = "The Spore Gardens",
    wall = "#9be04a",
    floor = "#0e1a09",
    growth = "#e08ac6",
    plan = { width = 54, height = 44, rooms = 7, kinds = { "cave" } },
    crystals = 5,
    flyers = { { "brute", 3 }, { "lancer", 3 }, { "sentry", 7 } },
    thieves = 2,
    vigor = 1.25,
  },
  {
    name = "The Amethyst Vaults",
    wall = "#a874ff",
    floor = "#130c26",
    growth = "#6ee7ff",
    plan = { width = 58, height = 50, rooms = 9, kinds = { "diamond", "diamond", "cave" } },
    crystals = 6,
    flyers = { { "brute", 5 }, { "lancer", 5 }, { "sentry", 9 } },
    thieves = 2,
    vigor = 1.4,
  },
  {
    name = "The Burning Heart",
    wall = "#ff7a3c",
    floor = "#1e0b08",
    growth = "#ffd9a0",
    plan = { width = 64, height = 56, rooms = 10 },
    crystals = 7,
    flyers = { { "brute", 7 }, { "lancer", 7 }, { "sentry", 12 } },
    thieves = 3,
    vigor = 1.5,
    guardian = true,
  },
}
