-- Time controls and players, in words.
local words = {}

---Such as "1 h 30 min" or "10 s".
---@param ms integer
---@return string
function words.duration(ms)
  local parts = {}
  for _, part in ipairs { { ms // 3600000, "h" }, { ms // 60000 % 60, "min" }, { ms // 1000 % 60, "s" } } do
    if part[1] > 0 then
      parts[#parts + 1] = part[1] .. " " .. part[2]
    end
  end
  return #parts > 0 and table.concat(parts, " ") or "0 s"
end

---@param names? table<integer, string>
---@param player integer
---@return string
function words.player(names, player)
  return (names and names[player] or ""):match("^(.*[^ ])") or ("PLAYER " .. player)
end

local SHORT = {
  plain = "$time",
  fischer = "$time + $increment",
  delay = "$time, delay $increment",
  board = "$time a move",
  hourglass = "$time of sand",
  byoyomi = "$time + $periods x $increment",
}

local LONG = {
  plain = "$time each for the whole game.",
  fischer = "$time each, and $increment more after every move.",
  delay = "$time each. The first $increment of every move is free.",
  board = "$time for every move. Time left over is not kept.",
  hourglass = "$time each. The time you use goes to the next player.",
  byoyomi = "$time each, then $periods x $increment. Move within a period to keep it.",
}

---@param template string
---@param options MatchOptions|Match
---@return string
local function fill(template, options)
  local time, increment = words.duration(options.time), words.duration(options.increment)
  return (template:gsub("%$(%a+)", { time = time, increment = increment, periods = options.periods }))
end

---@param options MatchOptions|Match
---@return string
function words.summary(options)
  return fill(SHORT[options.mode], options)
end

---@param options MatchOptions|Match
---@return string
function words.rules(options)
  return fill(LONG[options.mode], options)
end

return words
