-- Words that spring up at a `position`, rise a little and fade.

local Art = require "lib.art"
local Field = require "lib.field"
local Tween = require "lib.tween"

---@class Caption: Flyer
local Caption = { text = "", size = 20, seconds = 1.5, color = Art.accent, layer = 3 }

function Caption:init()
  self.position = self.position or vec(Field.middle, space.height / 2)
  self.scale, self.opacity, self.tweens = 0.2, 1, Tween.new(self)
  self.tweens:to(0.25, { scale = 1 }, { ease = "out_back" })
  self.tweens:to(self.seconds, { opacity = 0, position = self.position - vec(0, 20) }, { ease = "in_cubic" })
  self.tweens:after(self.seconds, "leave")
end

---@param dt number
---@param fleets Fleets
function Caption:tick(dt, fleets)
  self.tweens:tick(dt, fleets)
end

---@param screen Screen
function Caption:draw(screen)
  local size = self.size * self.scale
  screen:fade(self.opacity)
  screen:text(self.text, self.position - vec(0, size / 2), size, self.color, "center")
end

---@param fleets Fleets
function Caption:leave(fleets)
  fleets:remove(self)
end

return Caption
