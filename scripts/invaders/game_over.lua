-- The end of a game. It takes the initials for a high score, and then goes back to the title.

local Art = require "lib.art"
local Field = require "lib.field"
local Scores = require "lib.scores"

---@class InvadersGameOver: Flyer
---@field invaded? boolean Whether an invader landed.
---@field entry? InitialsEntry
local GameOver = {
  seconds = 4, -- for which it shows when there are no initials to take
  initials_actions = { previous = "left", next = "right", accept = "fire", erase = "erase", finish = "start" },
  age = 0,
  layer = 25,
}

---@param fleets Fleets
function GameOver:init(fleets)
  local keeper = fleets:first("score_keeper")
  -- The attract mode's score is nobody's.
  if keeper and fleets:count("title") == 0 then
    self.entry, self.notice = Scores.enter(keeper.score, self.initials_actions), Scores.unranked()
  end
end

---@param dt number
---@param fleets Fleets
function GameOver:tick(dt, fleets)
  self.age = self.age + dt
  if self.entry then
    if self.entry:tick(dt) then
      fleets:insert_coin("title", { rank = self.entry.rank })
    end
  elseif self.age >= self.seconds then
    fleets:insert_coin("title")
  end
end

---@param screen Screen
function GameOver:draw(screen)
  screen:camera()
  screen:fade(math.min(1, self.age * 3))
  screen:fill_rect(vec(Field.left, 0), vec(Field.right - Field.left, Field.ground_y), "#04040ed8")
  screen:text(self.invaded and "THEY LANDED" or "GAME OVER", vec(Field.middle, 195), 44, Art.danger, "center")
  if self.entry then
    self.entry:draw_screen(screen, vec(Field.middle, 285), { size = 54, color = Art.bright, accent = Art.accent })
  elseif self.notice then
    screen:text(self.notice, vec(Field.middle, 275), 12, Art.plain, "center")
  end
end

return GameOver
