-- Open data/level.tmx in Tiled, and save it while the game runs. Each object's class names the kind that it becomes.
local Level = { resident = true, layer = -1 } ---@class MyLevel: Flyer

function Level:init(fleets)
  self.map, self.fleets = require("lib.map").load("level.tmx"), fleets
  self.map:spawn(fleets, { map = self.map })
  sound.music("meadow")
end

function Level:draw(screen)
  local gems = self.fleets:count("gem")
  self.map:draw(screen)
  screen:camera()
  screen:fill_rect(vec(3, 3), vec(96, 13), "#2a1e3be0")
  screen:text(gems > 0 and "Gems to find: " .. gems or "All gems found!", vec(6, 6), 7, "#ffd84d")
end

return Level
