-- The name, the keys and the best scores, kept to the edges so that the flock can be watched.
local Scores = require "lib.scores"
local key_names = require "lib.key_names"
local palette = require "lib.palette"

---@class SwarmTitle: Flyer
---@field rank? integer The place of the game just ended.
---@field rows ScoreRow[]
---@field age number
local Title = { layer = 6, strip = 112, motto = "Shoot the queens. Red boids sting; your pulse scatters them." }

function Title:init()
  self.age, self.rows = 0, Scores.read()
end

---@param dt number
---@param fleets Fleets
function Title:tick(dt, fleets)
  self.age = self.age + dt
  if input.pressed("start") then
    fleets:insert_coin("play")
  elseif input.pressed("start_horde") then
    fleets:insert_coin("horde")
  end
end

---@param screen Screen
function Title:draw(screen)
  local middle, top = space.width / 2, space.height - self.strip
  screen:text("S W A R M", vec(middle, 44), 60, palette.text, "center")
  if #self.rows > 0 then
    local style = { size = 12, color = palette.text, accent = palette.panic, marked = { [self.rank or 0] = true } }
    screen:fill_rect(vec(space.width - 220, 20), vec(200, 254), palette.shade)
    screen:text("HIGH SCORES", vec(space.width - 120, 34), 12, palette.faint, "center")
    Scores.draw(screen, self.rows, vec(space.width - 120, 62), style)
  end

  local flying = ("%s turn    %s thrust    %s fire    %s pulse"):format(
    key_names("left", "right"),
    key_names("thrust"),
    key_names("fire"),
    key_names("pulse")
  )
  local starting = ("%s to play     %s for the horde of 5,000"):format(key_names("start"), key_names("start_horde"))
  screen:fill_rect(vec(0, top), vec(space.width, self.strip), palette.shade)
  screen:text(self.motto, vec(middle, top + 54), 13, palette.text, "center")
  screen:text(flying, vec(middle, top + 82), 13, palette.faint, "center")
  screen:fade(0.8 + 0.2 * math.sin(self.age * 4))
  screen:text(starting, vec(middle, top + 18), 18, palette.panic, "center")
end

return Title
