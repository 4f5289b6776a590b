-- Shows the final score and takes the initials for a good one, then gives way to the title.
local Scores = require "lib.scores"
local palette = require "lib.palette"

---@class SwarmGameOver: Flyer
---@field score integer
---@field mode? string
---@field age number
---@field entry? InitialsEntry
local GameOver = { layer = 6, seconds = 3.5, deaf_seconds = 0.5 }

local ACTIONS = { previous = "left", next = "right", accept = "fire", erase = "erase", finish = "start" }

function GameOver:init()
  self.age, self.entry = 0, Scores.enter(self.score, ACTIONS, self.mode)
end

---@param dt number
---@param fleets Fleets
function GameOver:tick(dt, fleets)
  self.age = self.age + dt
  -- The player may still be hammering the keys.
  if self.age < self.deaf_seconds then
    return
  end
  if self.entry and self.entry:tick(dt) or not self.entry and self.age >= self.seconds then
    fleets:remove(self)
    fleets:add("title", { mode = self.mode, rank = self.entry and self.entry.rank })
  end
end

---@param screen Screen
function GameOver:draw(screen)
  local middle = space.width / 2
  local unranked = Scores.unranked()
  screen:fill_rect(vec(middle - 350, 220), vec(700, self.entry and 350 or 210), palette.panel)
  screen:text("GAME OVER", vec(middle, 254), 44, palette.rage, "center")
  if self.entry then
    self.entry:draw_screen(screen, vec(middle, 330), { color = palette.text, accent = palette.panic })
    return
  end
  screen:text(self.score, vec(middle, 326), 30, palette.text, "center")
  if unranked then
    screen:text(unranked, vec(middle, 388), 12, palette.faint, "center")
  end
end

return GameOver
