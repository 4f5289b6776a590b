-- Draws a game's log as a table: a row for each cavern, the totals, the upgrades, and a word of advice.
local colors = require("lib.art").colors
local depths = require "lib.depths"

local summary = { size = 12, row_height = 24 }

local ROW = "%-20s %5s %7s %9s %7s"

---@param name string
---@param record CavernRecord
---@return string
local function row(name, record)
  local time = ("%d:%02d"):format(record.time // 60, record.time % 60 // 1)
  return ROW:format(name, time, record.felled, record.ambushed, math.ceil(record.hull_lost))
end

---@param records CavernRecord[]
---@return CavernRecord
local function add_up(records)
  local total = {}
  for _, record in ipairs(records) do
    for name, value in pairs(record) do
      total[name] = (total[name] or 0) + value
    end
  end
  return total
end

---@param total CavernRecord
---@return string
local function advice(total)
  if total.felled < total.time / 25 then
    return "Guards that you pass will hunt you. Fell them first."
  elseif total.ambushed < total.felled * 0.6 then
    return "Wait for a guard's back, and flare when it turns."
  end
  return "You kept the guards looking the other way."
end

---@param screen Screen
---@param log CavernLog
---@param corner Vec The top left.
function summary.draw(screen, log, corner)
  local line, total = 0, add_up(log.records)
  ---@param text string
  ---@param color Color
  ---@param gap? number Lines left empty above it.
  local function write(text, color, gap)
    line = line + (gap or 0)
    screen:text(text, corner + vec(0, line * summary.row_height), summary.size, color)
    line = line + 1
  end
  write(ROW:format("", "TIME", "GUARDS", "AMBUSHED", "DAMAGE"), colors.faint)
  for _, record in ipairs(log.records) do
    local depth = depths[record.depth] or depths[#depths]
    write(row(depth.name, record), depth.wall)
  end
  write(row("In all", total), "white", 0.3)
  if total.fought > 0 then
    local share = math.floor(100 * total.lured / total.fought + 0.5)
    write(("The drone held %d%% of the guards' attention."):format(share), colors.drone, 0.7)
    write(advice(total), colors.text)
  end
  if #log.upgrades > 0 then
    write(table.concat(log.upgrades, ", "), colors.crystal, 0.7)
  end
end

return summary
