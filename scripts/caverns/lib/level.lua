-- Seeds the mix with one cavern and all that lives in it.
local Dungeon = require "lib.dungeon"
local depths = require "lib.depths"
local upgrades = require "lib.upgrades"

---@class Descent The data of the coin `descend`.
---@field depth integer?
---@field score integer?
---@field bonus integer?
---@field health number?
---@field records CavernRecord[]?
---@field deep_upgrades string[]? The names of those taken so far.
---@field deep_offer boolean? Whether there is a choice of one more.

local level = {
  plan = { fill = 0.44, loops = 0.5, passage_width = 2, pillars = 4 }, -- Beneath each depth's own.
  peace = 480, -- No guard starts nearer than this to the ship, if its room allows.
  -- Where each gift lies from the ship, and its card from the gift.
  gifts = {
    { vec(-110, 0), vec(-148, 0) },
    { vec(0, 100), vec(0, 74) },
    { vec(110, 0), vec(148, 0) },
  },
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

---The place nearest the middle of a room that has space round it for the gifts.
---@param cave Cave
---@param room Room
---@return Vec
local function clearing(cave, room)
  local middle = cave:center_of(room.origin)
  local best, least = middle, math.huge
  for _, cell in ipairs(room.cells) do
    local at = cave:center_of(cell)
    local cost = space.distance(at, middle)
    for _, gift in ipairs(level.gifts) do
      cost = cost + (cost < least and cave:clear(at, at + gift[1] * 1.3) and 0 or 1000)
    end
    if cost < least then
      best, least = at, cost
    end
  end
  return best
end

---Adds the ship and the drone with their upgrades, and any choice of another.
---@param fleets Fleets
---@param cave Cave
---@param at Vec
---@param data Descent
local function arrive(fleets, cave, at, data)
  local log = fleets:add("deep_log", { depth = cave.depth, records = data.records, upgrades = data.deep_upgrades })
  local ship = fleets:add("ship", { cave = cave, position = at, health = data.health })
  local drone = fleets:add("drone", { cave = cave, position = cave:toward(at, at + vec(-40, 24), 12) })
  for _, name in ipairs(log.upgrades) do
    upgrades.named(name).apply(ship, drone)
  end
  cave.asleep = data.deep_offer
  for index, name in ipairs(data.deep_offer and upgrades.offer(log.upgrades, #level.gifts) or {}) do
    local place, card = unpack(level.gifts[index])
    fleets:add("deep_gift", { cave = cave, position = cave:toward(at, at + place, 20), card = card, upgrade = name })
  end
end

---@param fleets Fleets
---@param data? Descent
function level.seed(fleets, data)
  data = data or {}
  local number = data.depth or 1
  local depth = depths[number] or error(("depth must be from 1 to %d, got %s"):format(#depths, number), 2)
  local layout = dig(depth)
  local start = layout.rooms[math.random(depth.plan.rooms)]
  local cave = fleets:add("cave", { layout = layout, depth = number })
  local rooms, at = rooms_from(layout, start), clearing(cave, start)
  cave.view = at

  fleets:add("expedition", { depth = number, score = data.score, bonus = data.bonus })
  arrive(fleets, cave, at, data)
  fleets:add("exit", { cave = cave, position = cave:center_of(rooms[1].origin) })
  local den = fleets:add("den", { cave = cave, position = cave:somewhere(rooms[math.min(2, #rooms)]) })
  if depth.guardian then
    local lair = clearing(cave, rooms[1])
    local guardian = fleets:add("deep_guardian", { cave = cave, position = lair })
    fleets:add("crystal", { cave = cave, position = lair }):give_to(guardian)
    fleets:add("deep_plates")
  end
  for index = 1, depth.crystals - (depth.guardian and 1 or 0) do
    fleets:add("crystal", { cave = cave, position = cave:somewhere(rooms[-index % #rooms + 1]) })
  end
  for index = 1, depth.thieves do
    fleets:add("thief", { cave = cave, position = den.position, home = den.position, delay = 7 * (index - 1) })
  end
  -- The guardian has its room to itself.
  local posts = depth.guardian and #rooms > 1 and { unpack(rooms, 2) } or rooms
  local placed = 0
  for _, group in ipairs(depth.flyers) do
    for _ = 1, group[2] do
      local position = away_from(cave, posts[placed % #posts + 1], at)
      fleets:add(group[1], { cave = cave, position = position, vigor = depth.vigor })
      placed = placed + 1
    end
  end
  for _, kind in ipairs { "compass", "map", "hud", "coach" } do
    fleets:add(kind)
  end
end

return level
