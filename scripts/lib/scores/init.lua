-- A game's best scores, and the entry of initials for a new one.
--
--   self.entry = Scores.enter(points)               -- nil unless it earns a place
--   if self.entry:tick(dt) then ... end             -- true once the initials are in
--   self.entry:draw_screen(screen, at)
--   Scores.draw(screen, Scores.read(), at)
--
-- Each call but `draw` takes the name of a mode last, for a game with several tables.

local Entry = require "lib.scores.entry"
local Places = require "lib.scores.places"

return {
  read = Places.read,
  rank = Places.rank,
  unranked = Places.unranked,
  add = Places.add,
  draw = Places.draw,
  enter = Entry.new,
}
