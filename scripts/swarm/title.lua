-- The name, the keys and the best scores, kept to the edges so that the flock can be watched.
local Menu = require "lib.menu"
local Scores = require "lib.scores"
local key_names = require "lib.key_names"
local palette = require "lib.palette"

---@class SwarmTitle: Flyer
---@field mode? string The table of the game just ended, if not the standard one.
---@field rank? integer Its place there.
---@field tables table<string, ScoreRow[]> By coin.
---@field age number
---@field menu Menu
local Title = { layer = 6, strip = 128, motto = "Shoot the queens. Red boids sting; your pulse scatters them." }

function Title:init()
  self.age, self.tables = 0, { play = Scores.read(), horde = Scores.read("horde") }
  local steering = store.get("wild_direct") == true and "direct" or "turn"
  self.menu = Menu.new(
    { "play", "horde", { name = "steering", choices = { "turn", "direct" }, value = steering } },
    { previous = "thrust", next = "wild_down", click = "wild_fire" }
  )
  self.menu:go_to(self.mode)
end

---@param dt number
---@param fleets Fleets
function Title:tick(dt, fleets)
  self.age = self.age + dt
  local steering = self.menu:value("steering")
  local chosen = self.menu:tick(dt)
  if self.menu:value("steering") ~= steering then
    store.set("wild_direct", steering ~= "direct")
  elseif input.pressed("start_horde") then
    fleets:insert_coin("horde")
  elseif chosen or input.pressed("wild_fire") then
    fleets:insert_coin(self:coin())
  end
end

---@param screen Screen
function Title:draw(screen)
  local middle, top = space.width / 2, space.height - self.strip
  screen:text("S W A R M", vec(middle, 44), 60, palette.text, "center")
  self:draw_table(screen)
  screen:fill_rect(vec(0, top), vec(space.width, self.strip), palette.panel)
  self.menu:draw(screen, vec(230, top + 24), { size = 16, color = palette.text, accent = palette.panic })
  local starting = ("%s to play     %s for the horde of 5,000"):format(key_names("start"), key_names("start_horde"))
  local aiming = "Aim with the mouse or the right stick. Click to fire, right-click to pulse."
  if input.device() == "touch" then
    starting, aiming = "TAP to play", "Hold a finger on the picture to fire at that place."
  end
  screen:text(self.motto, vec(470, top + 20), 13, palette.text)
  screen:text(self:controls(), vec(470, top + 48), 11, palette.faint)
  screen:text(aiming, vec(470, top + 70), 11, palette.faint)
  screen:fade(0.8 + 0.2 * math.sin(self.age * 4))
  screen:text(starting, vec(470, top + 96), 13, palette.panic)
end

---The game that the menu is on.
---@return string
function Title:coin()
  return self.menu:current() == "horde" and "horde" or "play"
end

---@param screen Screen
function Title:draw_table(screen)
  local coin = self:coin()
  if #self.tables[coin] == 0 then
    return
  end
  local marked = coin == (self.mode or "play") and self.rank and { [self.rank] = true } or nil
  local style = { size = 12, color = palette.text, accent = palette.panic, marked = marked }
  local heading = coin == "horde" and "HORDE SCORES" or "HIGH SCORES"
  screen:fill_rect(vec(space.width - 220, 20), vec(200, 254), palette.panel)
  screen:text(heading, vec(space.width - 120, 34), 12, palette.faint, "center")
  Scores.draw(screen, self.tables[coin], vec(space.width - 120, 62), style)
end

---The keys, for the chosen way of steering.
---@return string
function Title:controls()
  local fire = key_names("fire")
  if self.menu:value("steering") == "direct" then
    local flying = key_names("thrust", "left", "wild_down", "right", { most = 2, arrows = true })
    return ("%s fly    %s fire    %s pulse"):format(
      flying,
      fire,
      key_names(input.device() == "touch" and "pulse" or "wild_pulse")
    )
  end
  local turning, thrust = key_names("left", "right", { most = 2 }), key_names("thrust", { most = 2 })
  return ("%s turn   %s thrust   %s fire   %s pulse"):format(turning, thrust, fire, key_names("pulse", { most = 2 }))
end

return Title
