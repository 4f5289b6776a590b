-- The score, and the one extra cannon that it earns.

local Art = require "lib.art"
local Field = require "lib.field"
local Voice = require "lib.voice"

---@class InvadersScoreKeeper: Flyer
local ScoreKeeper = { score = 0, extra_cannon_at = 1500, wave = 1, layer = 20 }

---@param score InvadersScore
function ScoreKeeper:interact_with_score(score)
  self.score = self.score + score.points
end

---@param maker InvadersWaveMaker
function ScoreKeeper:interact_with_wave_maker(maker)
  self.wave = maker.wave
end

---Settles up before `tick`, so that a cannon earned in the last moment is there when the maker looks for one.
---@param fleets Fleets
function ScoreKeeper:end_interactions(fleets)
  local maker = fleets:first("cannon_maker")
  if maker and not self.rewarded and self.score >= self.extra_cannon_at then
    self.rewarded = true
    maker:grant()
    Voice.play(fleets, "extra_ship")
    fleets:add("caption", { text = "EXTRA CANNON", position = vec(Field.middle, Field.top), color = Art.friend })
  end
end

---@param screen Screen
function ScoreKeeper:draw(screen)
  screen:camera()
  screen:text("SCORE", vec(Field.left_panel, 40), 13, Art.dim, "center")
  screen:text(self.score, vec(Field.left_panel, 66), 28, Art.bright, "center")
  screen:text("WAVE", vec(Field.left_panel, 135), 13, Art.dim, "center")
  screen:text(self.wave, vec(Field.left_panel, 161), 28, Art.bright, "center")
end

return ScoreKeeper
