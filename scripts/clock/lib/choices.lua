-- What the set-up screen offers, and how it is remembered.

---@class Control A time control as people say it. The increment is in seconds.
---@field name? string
---@field mode string
---@field hours integer
---@field minutes integer
---@field seconds integer
---@field increment integer
---@field periods integer
---@field pace? string What chess calls it. Those that have one make the first row of presets.

---@class Choices
---@field preset integer One past the presets means `custom`.
---@field players integer
---@field custom Control
---@field names table<integer, string> By player. An empty one stands for "PLAYER 1" and so on.
---@field chess_stop boolean Whether the clocks stop when a flag falls, under a chess preset.
---@field stop boolean Whether they stop under any other control.

local choices = {
  default_preset = 3,
  longest_name = 12,
  modes = { "plain", "fischer", "delay", "board", "hourglass", "byoyomi" },
  mode_names = {
    plain = "Plain",
    fischer = "Fischer",
    delay = "Delay",
    board = "Board",
    hourglass = "Hourglass",
    byoyomi = "Byo-yomi",
  },
  -- What the increment is called in the modes that have one.
  increment_names = { fischer = "Increment", delay = "Delay", byoyomi = "Period" },
  ranges = {
    players = { 1, 12 },
    hours = { 0, 99 },
    minutes = { 0, 59 },
    seconds = { 0, 59 },
    increment = { 1, 600 },
    periods = { 1, 30 },
  },
}

---@param name string
---@param mode string
---@param minutes integer
---@param increment? integer
---@return Control
local function preset(name, mode, minutes, increment)
  return {
    name = name,
    mode = mode,
    hours = minutes // 60,
    minutes = minutes % 60,
    seconds = 0,
    increment = increment or 5,
    periods = 5,
  }
end

---@param minutes integer
---@param increment integer
---@param pace string
---@return Control
local function chess(minutes, increment, pace)
  local name = minutes .. "+" .. increment
  local control = increment > 0 and preset(name, "fischer", minutes, increment) or preset(name, "plain", minutes)
  control.pace = pace
  return control
end

choices.presets = {
  chess(1, 0, "bullet"),
  chess(3, 2, "blitz"),
  chess(5, 0, "blitz"),
  chess(5, 3, "blitz"),
  chess(10, 0, "rapid"),
  chess(2, 10, "rapid"),
  chess(15, 0, "rapid"),
  chess(15, 10, "rapid"),
  chess(60, 0, "classical"),
  chess(90, 30, "classical"),
  preset("Board", "board", 2),
  preset("Hourglass", "hourglass", 1),
  preset("Byo-yomi", "byoyomi", 10, 30),
}

local VERSION = 2

-- A save may hold a preset as an index into this list, or by one of these names.
local INDEXED_PRESETS = { "Long", "Rapid", "Blitz", "Fischer", "Board", "Hourglass", "Byo-yomi", "Custom" }
local OTHER_NAMES = { Long = "60+0", Rapid = "15+0", Blitz = "5+0", Fischer = "2+10" }

---@param value any
---@param range integer[]
---@return integer?
local function within(value, range)
  local whole = type(value) == "number" and math.tointeger(value)
  return whole and whole >= range[1] and whole <= range[2] and whole or nil
end

---A copy of a control, with the default's value wherever its own is missing or makes no sense.
---@param control any
---@return Control
function choices.copy(control)
  control = type(control) == "table" and control or {}
  local default = choices.presets[choices.default_preset]
  ---@type table<string, any>
  local copy = { mode = choices.mode_names[control.mode] and control.mode or default.mode }
  for _, name in ipairs { "hours", "minutes", "seconds", "increment", "periods" } do
    copy[name] = within(control[name], choices.ranges[name]) or default[name]
  end
  return copy
end

---A name cut to length, with no space before it and nothing that cannot be drawn on one line.
---@param name any
---@return string
function choices.tidy(name)
  if type(name) ~= "string" or not utf8.len(name) then
    return ""
  end
  name = name:gsub("%c", ""):gsub("^ +", "")
  return name:sub(1, (utf8.offset(name, choices.longest_name + 1) or #name + 1) - 1)
end

---@param saved any A preset's name, or its index in a save with no version.
---@return integer?
local function find_preset(saved)
  local name = INDEXED_PRESETS[saved] or saved
  name = OTHER_NAMES[name] or name
  for index = 1, #choices.presets + 1 do
    if name == (choices.presets[index] and choices.presets[index].name or "Custom") then
      return index
    end
  end
  return nil
end

---@return Choices
function choices.load()
  local saved = store.get("setup")
  saved = type(saved) == "table" and saved or {}
  local names = {}
  for player = 1, choices.ranges.players[2] do
    names[player] = choices.tidy(type(saved.club_names) == "table" and saved.club_names[player])
  end
  return {
    preset = find_preset(saved.preset) or choices.default_preset,
    players = within(saved.players, choices.ranges.players) or 2,
    custom = choices.copy(saved.custom),
    names = names,
    chess_stop = saved.chess_stop ~= false,
    stop = saved.club_stop == true,
  }
end

---@param chosen Choices
function choices.save(chosen)
  store.set("setup", {
    club_version = VERSION,
    preset = choices.control(chosen).name or "Custom",
    players = chosen.players,
    custom = chosen.custom,
    club_names = chosen.names,
    chess_stop = chosen.chess_stop,
    club_stop = chosen.stop,
  })
end

---@param chosen Choices
---@return Control
function choices.control(chosen)
  return choices.presets[chosen.preset] or chosen.custom
end

---Whether the clocks stop when a flag falls, under the chosen control.
---@param chosen Choices
---@return boolean
function choices.stops(chosen)
  if choices.control(chosen).pace then
    return chosen.chess_stop
  end
  return chosen.stop
end

---@param chosen Choices
function choices.toggle_stop(chosen)
  local field = choices.control(chosen).pace and "chess_stop" or "stop"
  chosen[field] = not chosen[field]
end

---@param chosen Choices
---@return MatchOptions
function choices.options(chosen)
  local control = choices.control(chosen)
  return {
    players = chosen.players,
    mode = control.mode,
    time = ((control.hours * 60 + control.minutes) * 60 + control.seconds) * 1000,
    increment = choices.increment_names[control.mode] and control.increment * 1000 or 0,
    periods = control.mode == "byoyomi" and control.periods or 0,
  }
end

---Whether there is any time to play in. A delay or a period is enough by itself.
---@param options MatchOptions
---@return boolean
function choices.playable(options)
  return options.time > 0 or options.mode == "delay" or options.mode == "byoyomi"
end

return choices
