-- The end of a game, won or lost: initials for a high score, the table, and the way to play again.
local Scores = require "lib.scores"
local art = require "lib.art"
local depths = require "lib.depths"
local keys = require "lib.keys"

---@class Ending: Flyer
---@field entry InitialsEntry?
local Ending = {
  layer = 30,
  score = 0,
  depth = 1,
  deaf_time = 0.8, -- Keys still being hit from the fight, or for the initials, must not skip a screen.
  title_after = 25,
  age = 0,
  waited = 0,
}

local colors = art.colors

function Ending:init()
  self.rewound = self.rewound or store.rewound()
  if not self.rewound then
    local actions = { previous = "left", next = "right", accept = "fire", erase = "erase", finish = "start" }
    self.entry = Scores.enter(self.score, actions)
  end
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
  elseif input.pressed("start") then
    fleets:insert_coin("descend")
  elseif input.pressed("flare") or self.waited >= self.title_after then
    fleets:insert_coin("title")
  end
end

---@param screen Screen
function Ending:draw(screen)
  local middle = space.width / 2
  screen:fade(math.min(1, self.age * 2))
  screen:fill_rect(vec(0, 0), vec(space.width, space.height), colors.panel)
  if self.won then
    screen:text("THE HEART IS YOURS", vec(middle, 100), 34, colors.crystal, "center")
    screen:text("Every crystal, from every cavern.", vec(middle, 160), 14, colors.text, "center")
  else
    local place = ("Depth %d, %s"):format(self.depth, (depths[self.depth] or depths[#depths]).name)
    screen:text("LOST IN THE DARK", vec(middle, 96), 38, colors.danger, "center")
    screen:text(place, vec(middle, 160), 14, colors.text, "center")
  end
  screen:text(self.score, vec(middle, 214), 34, "white", "center")
  if self.entry then
    self:draw_entry(screen, middle)
  else
    self:draw_table(screen, middle)
  end
  for index = 1, self.won and 16 or 0 do
    local angle = self.age * 0.25 + index * math.pi / 8
    local at = vec(middle, space.height / 2) + vec.from_angle(angle) * vec(485, 360)
    art.crystal(screen, at, self.age + index, 1.2, depths[index % #depths + 1].wall)
  end
end

---@param screen Screen
---@param middle number
function Ending:draw_entry(screen, middle)
  screen:text(("Number %d. Your initials?"):format(self.entry.rank), vec(middle, 330), 16, colors.crystal, "center")
  self.entry:draw(screen, vec(middle, 390), { color = colors.text, accent = colors.crystal })
  local typing = ("Type them and press %s,"):format(keys.first("start"))
  local dialling = ("or choose with %s, %s and %s."):format(keys.first("left"), keys.first("right"), keys.first("fire"))
  screen:text(typing .. "\n" .. dialling, vec(middle, 500), 12, colors.faint, "center")
end

---@param screen Screen
---@param middle number
function Ending:draw_table(screen, middle)
  local style = { color = colors.text, accent = colors.crystal, marked = { [self.rank or 0] = true } }
  Scores.draw(screen, self.rows, vec(middle, 300), style)
  if self.rewound then
    screen:text("A rewound game enters no high score.", vec(middle, 560), 12, colors.faint, "center")
  end
  screen:text(keys.first("start") .. " to descend again", vec(middle, 606), 18, colors.exit, "center")
  screen:text(keys.first("flare") .. " for the title", vec(middle, 646), 12, colors.faint, "center")
end

return Ending
