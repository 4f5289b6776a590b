-- The six ways to keep time. Each answers the same questions about a move that has taken `spent` so far.

---@class ClockMode
---@field allowance? fun(match: Match, clock: PlayerClock): integer How long a move may take. The bank by default.
---@field remaining? fun(match: Match, clock: PlayerClock, spent: integer): integer By default, the bank less `spent`.
---@field finish? fun(match: Match, clock: PlayerClock, spent: integer) Settles the bank when the move ends.
---@field periods? fun(match: Match, clock: PlayerClock, spent: integer): integer
---@field pours? boolean Whether the time that one player spends goes to the next.

---@type table<string, ClockMode>
local modes = { plain = {}, fischer = {}, delay = {}, board = {}, hourglass = { pours = true }, byoyomi = {} }

---@param _ Match
---@param clock PlayerClock
---@param spent integer
function modes.plain.finish(_, clock, spent)
  clock.bank = clock.bank - spent
end

modes.hourglass.finish = modes.plain.finish

---@param match Match
---@param clock PlayerClock
---@param spent integer
function modes.fischer.finish(match, clock, spent)
  clock.bank = clock.bank - spent + match.increment
end

---@param match Match
---@param clock PlayerClock
function modes.board.finish(match, clock)
  clock.bank = match.time
end

---@param match Match
---@param clock PlayerClock
---@return integer
function modes.delay.allowance(match, clock)
  return clock.bank + match.increment
end

---@param match Match
---@param clock PlayerClock
---@param spent integer
---@return integer
function modes.delay.remaining(match, clock, spent)
  return clock.bank - math.max(0, spent - match.increment)
end

---@param match Match
---@param clock PlayerClock
---@param spent integer
function modes.delay.finish(match, clock, spent)
  clock.bank = modes.delay.remaining(match, clock, spent)
end

---@param match Match
---@param clock PlayerClock
---@return integer
function modes.byoyomi.allowance(match, clock)
  return clock.bank + clock.periods * match.increment
end

---The periods that have not run out, counting the one under way.
---@param match Match
---@param clock PlayerClock
---@param spent integer
---@return integer
function modes.byoyomi.periods(match, clock, spent)
  return math.max(0, clock.periods - math.max(0, spent - clock.bank) // match.increment)
end

---The main time while there is any, then what is left of this period.
---@param match Match
---@param clock PlayerClock
---@param spent integer
---@return integer
function modes.byoyomi.remaining(match, clock, spent)
  if spent < clock.bank then
    return clock.bank - spent
  end
  local in_reserve = math.max(0, modes.byoyomi.periods(match, clock, spent) - 1)
  return modes.byoyomi.allowance(match, clock) - spent - in_reserve * match.increment
end

---@param match Match
---@param clock PlayerClock
---@param spent integer
function modes.byoyomi.finish(match, clock, spent)
  local periods = modes.byoyomi.periods(match, clock, spent)
  if periods > 0 then
    clock.bank = math.max(0, clock.bank - spent)
  else
    clock.bank = modes.byoyomi.allowance(match, clock) - spent
  end
  clock.periods = periods
end

return modes
