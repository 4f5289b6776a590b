-- The title. Given the `score` of a game that has ended, it first takes the player's initials.
local Scores = require "lib.scores"
local key_names = require "lib.key_names"

---@class MyTitle: Flyer
local Title = {}

function Title:init()
  self.entry, self.rows = self.score and Scores.enter(self.score), Scores.read()
end

function Title:tick(dt, fleets)
  if self.entry and self.entry:tick(dt) then
    self.entry, self.rows = nil, Scores.read()
  elseif not self.entry and input.pressed("fire") then
    fleets:insert_coin("play")
  end
end

function Title:draw(screen)
  screen:text(self.score and "GAME OVER" or "MY GAME", vec(512, 130), 56, "gold", "center")
  screen:text(self.score and Scores.unranked() or "", vec(512, 220), 14, "white", "center")
  if self.entry then
    self.entry:draw_screen(screen, vec(512, 280))
  else
    Scores.draw(screen, self.rows, vec(512, 280))
    screen:text(key_names("fire") .. " to gather gems and flee the ghost", vec(512, 590), 18, "white", "center")
  end
end

return Title
