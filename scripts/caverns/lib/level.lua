-- Seeds the mix with one cavern and all that lives in it.
local Dungeon = require "lib.dungeon"
local depths = require "lib.depths"

local level = {
  plan = { fill = 0.44, loops = 0.5, passage_width = 2, pillars = 4 }, -- Beneath each depth's own.
  peace = 480, -- No guard starts nearer than this to the ship, if its room allows.
}

---@param depth Depth
---@return Layout
local function dig(depth)
  local plan = {}
  for _, given in ipairs { level.plan, depth.plan } do
    for key, value in pairs(given) do
      plan[key] = value
    end
  end
  return Dungeon.generate(plan)
end

---The rooms that are not passages, the furthest walk from `start` first.
---@param layout Layout
---@param start Room
---@return Room[]
local function rooms_from(layout, start)
  local rooms = {}
  for cell in Dungeon.Flooder.new(layout, start.origin):in_any_room():flood() do
    if cell == cell.room.origin and cell.room.kind ~= "passage" and cell.room ~= start then
      table.insert(rooms, 1, cell.room)
    end
  end
  return rooms[1] and rooms or { start }
end

---@param cave Cave
---@param room Room
---@param ship Vec
---@return Vec
local function away_from(cave, room, ship)
  local at = cave:somewhere(room)
  for _ = 1, 8 do
    at = space.distance(at, ship) < level.peace and cave:somewhere(room) or at
  end
  return at
end

---@param fleets Fleets
---@param data? { depth: integer?, score: integer?, bonus: integer?, health: number?, rewound: boolean? }
function level.seed(fleets, data)
  data = data or {}
  local number = data.depth or 1
  local depth = depths[number] or error(("depth must be from 1 to %d, got %s"):format(#depths, number), 2)
  local layout = dig(depth)
  local start = layout.rooms[math.random(depth.plan.rooms)]
  local cave = fleets:add("cave", { layout = layout, depth = number })
  local rooms, at = rooms_from(layout, start), cave:center_of(start.origin)
  cave.view = at

  fleets:add("expedition", { depth = number, score = data.score, bonus = data.bonus, rewound = data.rewound })
  fleets:add("ship", { cave = cave, position = at, health = data.health })
  fleets:add("drone", { cave = cave, position = cave:toward(at, at + vec(-40, 24), 12) })
  fleets:add("exit", { cave = cave, position = cave:center_of(rooms[1].origin) })
  local den = fleets:add("den", { cave = cave, position = cave:somewhere(rooms[math.min(2, #rooms)]) })
  for index = 1, depth.crystals do
    fleets:add("crystal", { cave = cave, position = cave:somewhere(rooms[-index % #rooms + 1]) })
  end
  for index = 1, depth.thieves do
    fleets:add("thief", { cave = cave, position = den.position, home = den.position, delay = 7 * (index - 1) })
  end
  local placed = 0
  for _, group in ipairs(depth.flyers) do
    for _ = 1, group[2] do
      local position = away_from(cave, rooms[placed % #rooms + 1], at)
      fleets:add(group[1], { cave = cave, position = position, vigor = depth.vigor })
      placed = placed + 1
    end
  end
  for _, kind in ipairs { "compass", "map", "hud", "coach" } do
    fleets:add(kind)
  end
end

return level
