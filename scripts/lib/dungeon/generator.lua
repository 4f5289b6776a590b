-- Makes a whole dungeon: a room in each plot, and passages between them.
local Layout = require "lib.dungeon.layout"
local RoomMaker = require "lib.dungeon.room_maker"
local expect = require "lib.expect"
local passage = require "lib.dungeon.passage"
local plots = require "lib.dungeon.plots"

---@class DungeonPlan
---@field width? integer
---@field height? integer
---@field rooms? integer Not counting passages.
---@field kinds? string[] Each room is one of these, picked at random.
---@field fill? number About how much of its plot a room takes, from 0 to 1.
---@field loops? number The chance of each passage that is not needed to connect.
---@field passage_width? integer
---@field pillars? integer The most single cells of rock left standing in a room.
---@field pause? fun() Called after each room and passage; `coroutine.yield` spreads the work over cycles.

local generator = {
  defaults = {
    width = 64,
    height = 56,
    rooms = 10,
    kinds = { "cave", "cave", "diamond", "round" },
    fill = 0.35,
    loops = 0.3,
    passage_width = 1,
    pillars = 0,
  },
}

local FIELDS = "width, height, rooms, kinds, fill, loops, passage_width, pillars, pause"
local KINDS = { cave = true, diamond = true, round = true }

---@param given any
---@return table plan With every field.
local function complete(given)
  expect.fields("generate: the plan", given, FIELDS, 1)
  local plan = setmetatable({}, { __index = generator.defaults })
  for key, value in pairs(given) do
    plan[key] = value
  end
  plan.width = expect.whole("generate: width", plan.width, 3, 1)
  plan.height = expect.whole("generate: height", plan.height, 3, 1)
  plan.rooms = expect.whole("generate: rooms", plan.rooms, 1, 1)
  plan.pillars = expect.whole("generate: pillars", plan.pillars, 0, 1)
  plan.passage_width = expect.whole("generate: passage_width", plan.passage_width, 1, 1)
  expect.that(plan.passage_width <= 8, "generate: passage_width", "at most 8", plan.passage_width, 1)
  expect.that(plan.pillars <= 100, "generate: pillars", "at most 100", plan.pillars, 1)
  local area = 1.0 * plan.width * plan.height
  expect.that(area <= Layout.most_cells, "generate: width x height", "at most " .. Layout.most_cells, area, 1)
  local most = plots.most(plan.width, plan.height)
  local fits = ("at most %d to fit in %d x %d"):format(most, plan.width, plan.height)
  expect.that(plan.rooms <= most, "generate: rooms", fits, plan.rooms, 1)
  for _, name in ipairs { "fill", "loops" } do
    local share = plan[name]
    expect.that(type(share) == "number" and share >= 0 and share <= 1, "generate: " .. name, "from 0 to 1", share, 1)
  end
  expect.that(type(plan.kinds) == "table" and plan.kinds[1], "generate: kinds", "a list of names", plan.kinds, 1)
  for _, kind in ipairs(plan.kinds) do
    expect.that(KINDS[kind], "generate: each of kinds", '"cave", "diamond" or "round"', kind, 1)
  end
  expect.that(plan.pause == nil or type(plan.pause) == "function", "generate: pause", "a function", plan.pause, 1)
  return plan
end

---A place between the two ends that leaves `margin` at each, or else the middle.
---@param low integer
---@param high integer
---@param margin integer
---@return integer
local function somewhere(low, high, margin)
  return low + margin <= high - margin and math.random(low + margin, high - margin) or (low + high) // 2
end

---@param maker RoomMaker
---@param plot Plot
---@param plan table
---@return Room
local function make_room(maker, plot, plan)
  local layout, left, right, top, bottom = maker.layout, plot.left, plot.right, plot.top, plot.bottom
  local area = (right - left + 1) * (bottom - top + 1)
  local size = math.max(1, math.floor(area * plan.fill * (0.7 + 0.6 * math.random())))
  local radius = math.sqrt(size / math.pi)
  local x, y = somewhere(left, right, math.ceil(radius)), somewhere(top, bottom, math.ceil(radius))
  local pillars, turn = {}, math.random() * 2 * math.pi
  local count = radius >= 4 and math.random(0, plan.pillars) or 0
  for index = 1, count do
    local angle = turn + index / count * 2 * math.pi
    local pillar = layout:at(x + 0.5 + math.cos(angle) * radius * 0.55, y + 0.5 + math.sin(angle) * radius * 0.55)
    pillars[pillar or false] = true
  end
  return maker[plan.kinds[math.random(#plan.kinds)]](maker, {
    cells = size,
    origin = layout:at(x, y),
    where = function(cell)
      return cell.x >= left and cell.x <= right and cell.y >= top and cell.y <= bottom and not pillars[cell]
    end,
  })
end

---A layout in which every open cell can be reached. Its `rooms` list the passages last.
---@param given? DungeonPlan
---@return Layout
function generator.generate(given)
  local plan = complete(given == nil and {} or given)
  local pause = plan.pause or function() end
  local layout = Layout.new(plan.width, plan.height)
  local maker = RoomMaker.new(layout)
  local all, beside = plots.divide(plan.width, plan.height, plan.rooms)
  for _, plot in ipairs(all) do
    make_room(maker, plot, plan)
    pause()
  end
  for _, link in ipairs(plots.links(beside, plan.loops)) do
    passage.dig(layout, layout.rooms[link[1]].origin, layout.rooms[link[2]].origin, plan.passage_width)
    pause()
  end
  return layout
end

return generator
