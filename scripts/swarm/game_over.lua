-- Shows the final score and takes the initials for a good one, then gives way to the title.
local Scores = require "lib.scores"
local key_names = require "lib.key_names"
local palette = require "lib.palette"

---@class SwarmGameOver: Flyer
---@field score integer
---@field age number
---@field entry? InitialsEntry
local GameOver = { layer = 6, seconds = 3.5, deaf_seconds = 0.5 }

local ACTIONS = { previous = "left", next = "right", accept = "fire", erase = "erase", finish = "start" }

function GameOver:init()
  self.age, self.entry = 0, Scores.enter(self.score, ACTIONS)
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
    fleets:add("title", { rank = self.entry and self.entry.rank })
  end
end

---@param screen Screen
function GameOver:draw(screen)
  local middle = space.width / 2
  screen:fill_rect(vec(middle - 300, 220), vec(600, self.entry and 350 or 210), palette.shade)
  screen:text("GAME OVER", vec(middle, 254), 44, palette.rage, "center")
  screen:text(self.score, vec(middle, 326), 30, palette.text, "center")
  if self.entry then
    local help = ("type, or %s and %s; %s ends"):format(
      key_names("left", "right"),
      key_names("fire"),
      key_names("start")
    )
    screen:text("Number " .. self.entry.rank .. "! Your initials:", vec(middle, 388), 15, palette.panic, "center")
    self.entry:draw(screen, vec(middle, 432), { color = palette.text, accent = palette.panic })
    screen:text(help, vec(middle, 530), 12, palette.faint, "center")
  elseif store.rewound() then
    screen:text("A rewound game enters no high score.", vec(middle, 388), 15, palette.faint, "center")
  end
end

return GameOver
