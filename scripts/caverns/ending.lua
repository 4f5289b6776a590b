-- The end of a game, won or lost: a summary, initials for a high score, the table, and the way to play again.
local Scores = require "lib.scores"
local art = require "lib.art"
local depths = require "lib.depths"
local key_names = require "lib.key_names"
local summary = require "lib.summary"

---@class Ending: Flyer
---@field entry InitialsEntry?
---@field log CavernLog?
local Ending = {
  layer = 30,
  score = 0,
  depth = 1,
  deaf_time = 0.8, -- Keys still being hit from the fight, or for the initials, must not skip a screen.
  title_after = 25,
  column = 810, -- The middle of the scores, beside the summary.
  age = 0,
  waited = 0,
}

local colors = art.colors

---@param fleets Fleets
function Ending:init(fleets)
  self.log = fleets:first("deep_log")
  self.entry = Scores.enter(self.score, { erase = "erase", finish = "start" })
  self.rows = Scores.read()
  sound.play(self.won and "victory" or "defeat")
end

---@param dt number
---@param fleets Fleets
function Ending:tick(dt, fleets)
  self.age, self.waited = self.age + dt, self.waited + dt
  if self.waited < self.deaf_time then
    return
  elseif self.entry then
    if self.entry:tick(dt) then
      self.rank, self.rows, self.entry, self.waited = self.entry.rank, Scores.read(), nil, 0
    end
  elseif input.pressed("start") or input.pressed("click") then
    fleets:insert_coin("descend")
  elseif input.pressed("flare") or self.waited >= self.title_after then
    fleets:insert_coin("title")
  end
end

---@param screen Screen
function Ending:draw(screen)
  local middle = space.width / 2
  screen:fade(math.min(1, self.age * 2))
  screen:fill_rect(vec(0, 0), vec(space.width, space.height), "#02040aee")
  if self.won then
    screen:text("THE HEART IS YOURS", vec(middle, 100), 34, colors.crystal, "center")
    screen:text("Every crystal, from every cavern.", vec(middle, 160), 14, colors.text, "center")
  else
    local place = ("Depth %d, %s"):format(self.depth, (depths[self.depth] or depths[#depths]).name)
    screen:text("LOST IN THE DARK", vec(middle, 96), 38, colors.danger, "center")
    screen:text(place, vec(middle, 160), 14, colors.text, "center")
  end
  screen:text(self.score, vec(middle, 214), 34, "white", "center")
  if self.log then
    summary.draw(screen, self.log, vec(40, 304))
  end
  local column = self.log and self.column or middle
  if self.entry then
    self:draw_entry(screen, column)
  else
    self:draw_table(screen, column)
  end
  for index = 1, self.won and 16 or 0 do
    local at = vec((index - 0.5) / 16 * space.width, 44 + 12 * math.sin(self.age * 2 + index * 0.8))
    art.crystal(screen, at, self.age + index, 1.2, depths[index % #depths + 1].wall)
  end
end

---@param screen Screen
---@param middle number
function Ending:draw_entry(screen, middle)
  self.entry:draw_screen(screen, vec(middle, 324), { size = 37, color = colors.text, accent = colors.crystal })
end

---@param screen Screen
---@param middle number
function Ending:draw_table(screen, middle)
  local style = { color = colors.text, accent = colors.crystal, marked = { [self.rank or 0] = true } }
  Scores.draw(screen, self.rows, vec(middle, 304), style)
  local reason = Scores.unranked()
  if reason then
    screen:text(reason, vec(space.width / 2, 620), 12, colors.faint, "center")
  end
  screen:text(key_names("start") .. " to descend again", vec(space.width / 2, 660), 18, colors.exit, "center")
  screen:text(key_names("flare") .. " for the title", vec(space.width / 2, 700), 12, colors.faint, "center")
end

return Ending
