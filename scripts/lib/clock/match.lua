-- The clocks of one match. Its state is plain data, and only the methods that act change the time on it, so a key
-- press that is reported late can still be charged at the moment it happened.
local check = require "lib.clock.check"
local modes = require "lib.clock.modes"
local text = require "lib.clock.text"

---@class PlayerClock
---@field bank integer The time in hand when the unfinished move began.
---@field spent integer The time that the unfinished move has taken.
---@field charged integer All the time that this clock has run.
---@field moves integer
---@field periods integer
---@field fallen boolean
---@field out boolean

---@class MatchOptions
---@field players? integer 2 by default.
---@field mode? string "plain" by default.
---@field time integer
---@field increment? integer Fischer's increment, the delay, or the length of a byo-yomi period.
---@field periods? integer

---@class Match
---@field players integer
---@field mode string
---@field time integer
---@field increment integer
---@field periods integer
---@field clocks PlayerClock[] As they stood at `since`.
---@field current integer
---@field moves integer
---@field turns number
---@field started boolean
---@field paused boolean
---@field since? integer The time of the last action.
---@field texts table<integer, { key: integer, text: string }>
local Match = {}
Match.__index = Match

local OPTIONS = { players = true, mode = true, time = true, increment = true, periods = true }

---@param options MatchOptions
---@return Match
function Match.new(options)
  if type(options) ~= "table" or options == Match then
    check.refuse("the argument of Match.new", "a table such as { players = 2, time = 300000 }", options)
  end
  for name in pairs(options) do
    if not OPTIONS[name] then
      check.refuse("an option", "players, mode, time, increment or periods", name)
    end
  end
  local mode = options.mode or "plain"
  if not modes[mode] then
    check.refuse("mode", "plain, fischer, delay, board, hourglass or byoyomi", mode)
  end
  local least = modes[mode].periods and 1 or 0
  local self = setmetatable({
    players = check.whole("players", options.players or 2, 1),
    mode = mode,
    time = check.whole("time", options.time, 0),
    increment = check.whole("increment", options.increment or 0, least),
    periods = check.whole("periods", options.periods or least, least),
    clocks = {},
    texts = {},
    current = 1,
    moves = 0,
    turns = 0,
    started = false,
    paused = false,
  }, Match)
  for player = 1, self.players do
    self.clocks[player] =
      { bank = self.time, spent = 0, charged = 0, moves = 0, periods = self.periods, fallen = false, out = false }
  end
  return self
end

---@param match Match
---@param player integer
---@return PlayerClock
local function clock_of(match, player)
  return match.clocks[check.whole("player", player, 1, match.players)]
end

---How long the current clock has run since the last action.
---@param match Match
---@param now integer
---@return integer
local function elapsed(match, now)
  now = check.whole("now", now)
  if now < (match.since or now) then
    error(("clock: time runs backwards: now is %d, but the last action was at %d"):format(now, match.since), 0)
  end
  return match:running() and now - match.since or 0
end

---The player's clock, and the time it has run since the last action.
---@param match Match
---@param player integer
---@param now integer
---@return PlayerClock, integer
local function read(match, player, now)
  local clock, passed = clock_of(match, player), elapsed(match, now)
  return clock, player == match.current and passed or 0
end

---Whom the current player's time goes to, if anyone.
---@param match Match
---@return integer?
local function receiver(match)
  local player = modes[match.mode].pours and match:next_player()
  return player and player ~= match.current and player or nil
end

---Charges the current clock up to `now`. Every action starts here, so no time is lost or counted twice.
---@param match Match
---@param now integer
local function settle(match, now)
  local clock, passed = read(match, match.current, now)
  clock.fallen = match:flagged(match.current, now)
  clock.spent, clock.charged = clock.spent + passed, clock.charged + passed
  local other = match.clocks[receiver(match)]
  if other then
    other.bank = other.bank + passed
  end
  match.since = math.tointeger(now)
end

---@param match Match
---@param action string
local function require_started(match, action)
  if not match.started then
    error(("clock: %s needs a match that has started; call start first"):format(action), 0)
  end
end

---Starts the current player's clock, or resumes it.
---@param now integer
function Match:start(now)
  settle(self, now)
  self.started, self.paused = true, false
end

---Stops the clock, or resumes a paused one.
---@param now integer
function Match:pause(now)
  require_started(self, "pause")
  settle(self, now)
  self.paused = not self.paused
end

---Ends the current player's move by the rules of the mode, and passes the clock on. A paused match stays paused.
---@param now integer
function Match:end_turn(now)
  require_started(self, "end_turn")
  settle(self, now)
  local clock = self.clocks[self.current]
  if clock.out then
    return
  end
  modes[self.mode].finish(self, clock, clock.spent)
  clock.spent, clock.moves = 0, clock.moves + 1
  self.moves = self.moves + 1
  -- Dividing the count keeps whole rounds whole, where adding thirds would drift.
  self.turns = self.moves / self.players
  self.current = self:next_player()
end

---Passes the clock on with no move. The unfinished move goes on when the clock comes back.
---@param now integer
function Match:switch(now)
  settle(self, now)
  self.current = self:next_player()
end

---Takes a player out of the ring, with no move. When nobody is left, no clock runs.
---@param player integer
---@param now integer
function Match:retire(player, now)
  local clock = clock_of(self, player)
  settle(self, now)
  clock.out = true
  if player == self.current then
    self.current = self:next_player()
  end
end

---Gives a player time or takes it away, as an arbiter does. It raises no fallen flag.
---@param player integer
---@param ms integer
---@param now integer
function Match:adjust(player, ms, now)
  local clock, amount = clock_of(self, player), check.whole("ms", ms)
  settle(self, now)
  clock.bank = clock.bank + amount
end

---@param original table
---@return any
local function shallow_copy(original)
  local copy = {}
  for name, value in pairs(original) do
    copy[name] = value
  end
  return copy
end

---A match of its own in the same state. Going back to one kept from before an action undoes that action.
---@return Match
function Match:copy()
  local copy = setmetatable(shallow_copy(self), Match)
  copy.clocks, copy.texts = {}, {}
  for player, clock in ipairs(self.clocks) do
    copy.clocks[player] = shallow_copy(clock)
  end
  return copy
end

---@return boolean
function Match:running()
  return self.started and not self.paused and not self.clocks[self.current].out
end

---Who follows the current player in the ring: the same player when nobody else is in it.
---@return integer
function Match:next_player()
  for step = 1, self.players do
    local player = (self.current + step - 1) % self.players + 1
    if not self.clocks[player].out then
      return player
    end
  end
  return self.current
end

---The players who have not been retired, in order.
---@return integer[]
function Match:playing()
  local players = {}
  for player, clock in ipairs(self.clocks) do
    if not clock.out then
      players[#players + 1] = player
    end
  end
  return players
end

---What the player's clock shows. It goes on below zero.
---@param player integer
---@param now integer
---@return integer
function Match:remaining(player, now)
  local clock, passed = read(self, player, now)
  local remaining = modes[self.mode].remaining
  if remaining then
    return remaining(self, clock, clock.spent + passed)
  end
  local poured = player == receiver(self) and elapsed(self, now) or 0
  return clock.bank + poured - clock.spent - passed
end

---Whether the player's time has ever run out.
---@param player integer
---@param now integer
---@return boolean
function Match:flagged(player, now)
  local clock, passed = read(self, player, now)
  local allowance = modes[self.mode].allowance
  return clock.fallen or passed > 0 and clock.spent + passed >= (allowance and allowance(self, clock) or clock.bank)
end

---All the time that the player's clock has run, whatever the mode gave back.
---@param player integer
---@param now integer
---@return integer
function Match:charged(player, now)
  local clock, passed = read(self, player, now)
  return clock.charged + passed
end

---How long the player's unfinished move has taken.
---@param player integer
---@param now integer
---@return integer
function Match:spent(player, now)
  local clock, passed = read(self, player, now)
  return clock.spent + passed
end

---The byo-yomi periods that have not run out, and whether the main time has.
---@param player integer
---@param now integer
---@return integer periods
---@return boolean overtime
function Match:periods_left(player, now)
  local clock, spent, periods = clock_of(self, player), self:spent(player, now), modes[self.mode].periods
  if not periods then
    return 0, false
  end
  return periods(self, clock, spent), spent >= clock.bank
end

---`format` of the time remaining, built again only when it would read differently.
---@param player integer
---@param now integer
---@param precise? boolean|integer
---@return string
function Match:text(player, now, precise)
  local ms = self:remaining(player, now)
  local key, last = text.key(ms, precise), self.texts[player]
  if not last or last.key ~= key then
    last = { key = key, text = text.format(ms, precise) }
    self.texts[player] = last
  end
  return last.text
end

return Match
