-- The waves of the deluxe coin. Each is a list of things to add, and the first of each kind is announced.

local Art = require "lib.art"
local Ease = require "lib.ease"
local Hud = require "lib.hud"
local Tween = require "lib.tween"

---@class DeluxeWaveMaker: WaveMaker
local DeluxeWaveMaker = {
  extends = "wave_maker",
  deluxe_repeat_from = 7, -- after the last wave they start again here, with more rocks each time round
  banner_time = 5,
  layer = 20,
}

-- `$key` in the news stands for the shield's key.
-- stylua: ignore
DeluxeWaveMaker.deluxe_waves = {
  { news = "GREEN ROCKS HOLD PICK-UPS\nHOLD $key FOR YOUR SHIELD", adds = { asteroid = 1, deluxe_geode = 3 } },
  { news = "HUNTERS BREAK APART AND CHASE YOU", adds = { asteroid = 2, deluxe_geode = 1, deluxe_hunter = 1 } },
  { news = "RED ROCKS BLOW UP THEIR NEIGHBOURS", adds = { asteroid = 3, deluxe_geode = 1, deluxe_ember = 3 } },
  { news = "IRON ROCKS TAKE THREE HITS", adds = { asteroid = 1, deluxe_geode = 2, deluxe_iron = 2 } },
  { news = "KEEP CLEAR OF THE BLACK HOLE", adds = { asteroid = 3, deluxe_geode = 2, deluxe_black_hole = 1 } },
  { news = "THE MOTHERSHIP", adds = { deluxe_geode = 2, deluxe_boss = 1 } },
  { adds = { asteroid = 5, deluxe_geode = 1, deluxe_ember = 4, deluxe_hunter = 1 } },
  { news = "METEORS FALL ALONG THE LINES",
    adds = { asteroid = 3, deluxe_geode = 2, deluxe_iron = 1, deluxe_shower = 1 } },
  { adds = { asteroid = 2, deluxe_geode = 2, deluxe_ember = 2, deluxe_hunter = 2, deluxe_black_hole = 1 } },
  { news = "SHOOT MINES FROM AFAR", adds = { asteroid = 3, deluxe_geode = 2, deluxe_iron = 1, deluxe_mine = 5 } },
  { adds = { deluxe_geode = 2, deluxe_iron = 3, deluxe_ember = 3, deluxe_hunter = 2, deluxe_shower = 1 } },
  { news = "THE FORTRESS: BREAK ITS ARMOUR FIRST", adds = { deluxe_geode = 2, deluxe_fortress = 1 } },
}

---@param fleets Fleets
function DeluxeWaveMaker:init(fleets)
  DeluxeWaveMaker.super.init(self, fleets)
  self.banner, self.tweens = 0, Tween.new(self)
end

---@param dt number
---@param fleets Fleets
function DeluxeWaveMaker:tick(dt, fleets)
  DeluxeWaveMaker.super.tick(self, dt, fleets)
  self.tweens:tick(dt)
  if fleets:count("game_over") > 0 then
    self.banner = 0
  end
end

---@param screen Screen
function DeluxeWaveMaker:draw(screen)
  DeluxeWaveMaker.super.draw(self, screen)
  if self.banner > 0 then
    local news = (self.deluxe_waves[self.wave] or {}).news or ""
    screen:fade(self.banner)
    Hud.centered(screen, "WAVE " .. self.wave, Ease.lerp(70, 100, self.banner), 26, Art.bright)
    Hud.centered(screen, (news:gsub("%$key", Hud.keys("hyperspace", 2))), 146, 15, Art.accent)
  end
end

---@param fleets Fleets
function DeluxeWaveMaker:send_wave(fleets)
  self.wave = self.wave + 1
  local waves, first = self.deluxe_waves, self.deluxe_repeat_from
  local past, round_length = math.max(0, self.wave - first), #waves - first + 1
  local adds = waves[math.min(self.wave, first + past % round_length)].adds
  for kind, count in pairs(adds) do
    for _ = 1, count do
      fleets:add(kind, { position = self:clear_place() })
    end
  end
  for _ = 1, math.min(6, 2 * (past // round_length)) do
    fleets:add("asteroid", { position = self:clear_place() })
  end
  self.tweens:cancel()
  self.tweens:to(0.5, { banner = 1 }, { ease = "out_cubic" })
  self.tweens:to(0.5, { banner = 0 }, { delay = self.banner_time })
end

return DeluxeWaveMaker
