-- The title screen, in a chamber of its own: the rules acted out, who is who, the keys and the best scores.
local Layout = require("lib.dungeon").Layout
local Scores = require "lib.scores"
local art = require "lib.art"
local key_names = require "lib.key_names"

---@class Title: Flyer
local Title = { layer = 30, scene_time = 3.6, age = 0 }

local colors = art.colors

-- The rule of the game in three scenes. `meter` is how near the ship's threat is to taking over.
Title.scenes = {
  { text = "Guards attack the greatest threat.\nYour drone draws them: shoot their backs.", meter = { 0.3, 1 } },
  { text = "Hurt one enough, or take its crystal, and\nit turns on you in a fury, with its friends.", hunted = true },
  { text = "Hold your fire, or have the drone flare,\nand it turns back.", flare = true, meter = { 0.25, 0.15 } },
}

Title.cast = {
  { "SENTRY", "fires a fan", art.sentry, colors.sentry },
  { "BRUTE", "charges", art.brute, colors.brute },
  { "LANCER", "snipes", art.lancer, colors.lancer },
  { "THIEF", "steals crystals", art.thief, colors.thief },
  { "GUARDIAN", "waits below", art.guardian, colors.guardian },
}

---A ragged chamber that just fills the view.
---@return Layout
local function chamber()
  local layout, cells = Layout.new(27, 21), {}
  for _, cell in ipairs(layout.cells) do
    if ((cell.x - 13) / 10.6) ^ 6 + ((cell.y - 10) / 7.8) ^ 6 < 0.9 + 0.25 * math.random() then
      cells[#cells + 1] = cell
    end
  end
  layout:add_room { cells = cells }
  return layout
end

---@param fleets Fleets
function Title:init(fleets)
  self.rows = Scores.read()
  local cave = fleets:add("cave", { layout = chamber(), lamp_reach = 1500 })
  cave.view = cave:center_of(cave.layout:at(13, 10))
end

---@param dt number
---@param fleets Fleets
function Title:tick(dt, fleets)
  self.age = self.age + dt
  if input.pressed("start") or input.pressed("fire") or input.pressed("click") then
    sound.play("descend")
    fleets:insert_coin("descend")
  end
end

---@param screen Screen
function Title:draw(screen)
  local middle = space.width / 2
  for echo = 2, 0, -1 do
    screen:fade(echo == 0 and 1 or 0.3 / echo)
    screen:text("CAVERNS", vec(middle, 88 + echo * 4), 62, echo == 0 and colors.exit or "#35e0d0", "center")
  end
  art.crystal(screen, vec(middle - 250, 120), self.age, 2, colors.crystal)
  art.crystal(screen, vec(middle + 250, 120), self.age + 1, 2, colors.crystal)
  screen:text("Gather every crystal. Find the exit. Go deeper.", vec(middle, 182), 14, colors.text, "center")
  self:draw_scene(screen, vec(370, 290))
  self:draw_keys(screen, vec(130, 430))
  screen:text("BEST", vec(800, 250), 13, colors.crystal, "center")
  Scores.draw(screen, self.rows, vec(800, 284), { size = 13, color = colors.text })
  for index, member in ipairs(self.cast) do
    local at = vec(middle + (index - (#self.cast + 1) / 2) * 164, 566)
    local angle = 0.4 * math.sin(self.age + index) - math.pi / 2
    art.solid(screen, member[3], at, angle, member[3] == art.guardian and 0.6 or 1, member[4])
    if member[3] == art.thief then
      art.legs(screen, at, angle, self.age, member[4])
    end
    screen:text(member[1], at + vec(0, 26), 11, member[4], "center")
    screen:text(member[2], at + vec(0, 45), 10, colors.faint, "center")
  end
  screen:fade(0.85 + 0.15 * math.sin(self.age * 4))
  screen:text(key_names("start") .. " to descend", vec(middle, 660), 20, "white", "center")
end

---@param screen Screen
---@param guard Vec
function Title:draw_scene(screen, guard)
  local scene, time = self.scenes[self.age // self.scene_time % #self.scenes + 1], self.age % self.scene_time
  local bob = vec(0, 10 * math.sin(self.age * 2))
  local ship, drone = guard + vec(-180, 0) + bob, guard + vec(170, 0) - bob
  local turned = math.min(1, time * 2.5)
  local angle = math.pi * (scene.hunted and turned or scene.flare and 1 - turned or 0)
  local prey, rival = colors.drone, colors.danger
  if scene.hunted then
    prey, rival = rival, prey
  end
  art.tether(screen, guard, scene.hunted and ship or drone, self.age, prey)
  art.solid(screen, art.ship, ship, (guard - ship):angle(), 1.2, colors.ship)
  art.drone(screen, drone, self.age * 8, colors.drone)
  art.solid(screen, art.sentry, guard, angle, 1.2, colors.sentry)
  art.shield(screen, guard, angle, 26, 1.1, colors.sentry)
  local share = scene.meter and scene.meter[1] + (scene.meter[2] - scene.meter[1]) * time / self.scene_time or 0.8
  screen:fill_rect(guard + vec(-20, -44), vec(40, 5), prey)
  screen:fill_rect(guard + vec(-20, -44), vec(40 * share, 5), rival)
  if scene.flare then
    screen:fade(1 - time * 1.5 % 1)
    screen:circle(drone, 14 + time * 1.5 % 1 * 45, colors.drone)
    screen:fade()
  elseif not scene.hunted then
    local along = 0.1 + time * 2.5 % 1 * 0.7
    screen:line(ship + (guard - ship) * along, ship + (guard - ship) * (along + 0.1), colors.ship)
  end
  screen:text(scene.text, guard + vec(0, 56), 13, colors.text, "center")
end

---@param screen Screen
---@param at Vec
function Title:draw_keys(screen, at)
  local rows = {
    { "fly", key_names("up", "left", "down", "right", { most = 2, arrows = true }) },
    { "fire (locks on)", key_names("fire", { most = 2 }) },
    { "drone's flare", key_names("flare", { most = 2 }) },
    { "large map (hold)", key_names("map", { most = 2 }) },
  }
  for index, row in ipairs(rows) do
    screen:text(row[1], at + vec(220, (index - 1) * 22), 12, colors.faint, "right")
    screen:text(row[2], at + vec(244, (index - 1) * 22), 12, colors.exit)
  end
end

return Title
