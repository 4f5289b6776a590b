-- One player's clock. The whole panel lights up on their turn, and its colour says how short the time is.
local digits = require "lib.digits"
local key_names = require "lib.key_names"
local look = require "lib.look"
local words = require "lib.words"

---@class Face: Flyer
---@field arbiter Arbiter
---@field player integer
---@field remaining integer
---@field charged integer
---@field flagged boolean
---@field periods integer
---@field overtime boolean
local Face = {
  -- In milliseconds left: tenths are shown and the panel turns amber; each second beeps.
  short_time = 20000,
  countdown = 5000,
}

local FLAG = shape { { 0, 0 }, { 0.14, 0 }, { 1.1, 0.32 }, { 0.14, 0.64 }, { 0.14, 1 }, { 0, 1 } }

function Face:init()
  self:read()
end

function Face:tick()
  local remaining, flagged, periods, overtime = self.remaining, self.flagged, self.periods, self.overtime
  self:read()
  if self.flagged then
    if not flagged then
      sound.play("flag")
    end
  elseif not self:running() then
    return
  elseif self.periods < periods or self.overtime and not overtime then
    sound.play("period")
  elseif self.remaining < self.countdown and self.remaining // 1000 < remaining // 1000 then
    sound.play("countdown")
  end
end

---@param screen Screen
function Face:draw(screen)
  local match = self.arbiter.match
  local corner, size = self:bounds()
  local paper, ink = self:colors()
  local unit = math.min(size.y / 18, size.x / 25)
  local label = math.max(unit, 11)
  screen:fill_rect(corner, size, paper)
  if match.current == self.player and not match:running() then
    self:draw_frame(screen, corner, size, math.max(4, unit * 0.35))
  end

  local left, right = corner.x + label, corner.x + size.x - label
  local top, foot = corner.y + label, corner.y + size.y - 2 * label
  self:draw_heading(screen, vec(left, top), label, ink)
  screen:text("MOVES " .. match.clocks[self.player].moves, vec(right, top), label, ink, "right")

  local box = vec(right - left, size.y - 7.5 * label)
  digits.draw(screen, self:text(), vec(left, top + 2.1 * label), box, ink)

  local bar = vec(left, foot - 1.2 * label)
  screen:fill_rect(bar, vec(box.x, label / 2), ink .. "30")
  screen:fill_rect(bar, vec(box.x * self:share(), label / 2), ink)
  self:draw_status(screen, vec(left, foot), label, ink)
  if match.players == 2 and input.device() ~= "touch" then
    local key = key_names(self.player == 1 and "left_side" or "right_side")
    screen:text(key, vec(right, foot + label * 0.4), label * 0.6, ink .. "b0", "right")
  end
end

function Face:read()
  local match, now = self.arbiter.match, input.now()
  self.remaining, self.charged = match:remaining(self.player, now), match:charged(self.player, now)
  self.flagged = match:flagged(self.player, now)
  self.periods, self.overtime = match:periods_left(self.player, now)
end

---@return boolean
function Face:running()
  return self.arbiter.match:running() and self.arbiter.match.current == self.player
end

---Running out of main time, or of any period but the last, loses no game.
---@return boolean
function Face:short()
  return self.remaining < self.short_time and (self.periods == 0 or self.periods == 1 and self.overtime)
end

---Without leading zeros, which would only make the other digits smaller.
---@return string
function Face:text()
  local tenths = self.remaining >= 0 and self.remaining < self.short_time
  local text = self.arbiter.match:text(self.player, input.now(), tenths and 1 or 0)
  return (text:gsub(tenths and "^(%-?)00:0?" or "^(%-?)0", "%1"))
end

---This player's place in the grid.
---@return Vec corner
---@return Vec size
function Face:bounds()
  local players, gap = self.arbiter.match.players, look.margin
  local columns = math.ceil(math.sqrt(players))
  local rows = math.ceil(players / columns)
  local row, column = (self.player - 1) // columns, (self.player - 1) % columns
  local cell = vec((space.width - gap) / columns, (space.height - look.footer) / rows)
  local indent = math.max(0, (row + 1) * columns - players) / 2
  return vec(gap + (column + indent) * cell.x, gap + row * cell.y), cell - vec(gap, gap)
end

---@return Color paper
---@return Color ink
function Face:colors()
  if self:running() then
    return self.flagged and look.flag or self:short() and look.hurry or look.go, look.ink
  elseif self.flagged then
    return look.flag_panel, look.flag
  end
  return look.panel, look.text
end

---What is left of the free part of this move.
---@return integer
function Face:delay()
  local match = self.arbiter.match
  return match.mode == "delay" and math.max(0, match.increment - match:spent(self.player, input.now())) or 0
end

---How full the bar is, from 0 to 1.
---@return number
function Face:share()
  local match = self.arbiter.match
  if match.current == self.player and self:delay() > 0 then
    return self:delay() / match.increment
  end
  local whole = self.overtime and match.increment or match.time * (match.mode == "hourglass" and match.players or 1)
  return math.min(1, math.max(0, self.remaining) / math.max(1, whole))
end

---Marks whose clock will run.
---@param screen Screen
---@param corner Vec
---@param size Vec
---@param width number
function Face:draw_frame(screen, corner, size, width)
  screen:fill_rect(corner, vec(size.x, width), look.go)
  screen:fill_rect(corner, vec(width, size.y), look.go)
  screen:fill_rect(corner + vec(0, size.y - width), vec(size.x, width), look.go)
  screen:fill_rect(corner + vec(size.x - width, 0), vec(width, size.y), look.go)
end

---@param screen Screen
---@param at Vec
---@param size number
---@param ink Color
function Face:draw_heading(screen, at, size, ink)
  local name = words.player(self.arbiter.names, self.player)
  if self.arbiter.selected == self.player and not self.arbiter.match:running() then
    screen:text(name .. " +/-", at, size, look.hurry)
  else
    screen:text(name, at, size, ink)
  end
end

---@param screen Screen
---@param at Vec
---@param size number
---@param ink Color
function Face:draw_status(screen, at, size, ink)
  local match = self.arbiter.match
  if self.flagged then
    screen:fill_shape(FLAG, at - vec(0, size * 0.2), 0, size * 1.4, ink)
    screen:text(self.arbiter.first_flag == self.player and "FIRST FLAG" or "FLAG", at + vec(size * 2, 0), size, ink)
  elseif self.arbiter:winner() == self.player then
    screen:text("WINNER", at, size, look.go)
  elseif self.periods > 0 then
    local periods = self.periods .. " x " .. words.duration(match.increment)
    local last = self.periods == 1 and "LAST PERIOD"
    screen:text(self.overtime and (last or self.periods .. " PERIODS") or "+ " .. periods, at, size, ink)
  elseif match.current == self.player and self:delay() > 0 then
    screen:text(("DELAY %.1f"):format(self:delay() // 100 / 10), at, size, ink)
  end
end

return Face
