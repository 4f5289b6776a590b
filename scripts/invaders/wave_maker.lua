-- Sets out a wave of invaders and new shields when it sees no invader. Each wave starts lower than the last.

local Art = require "lib.art"
local Field = require "lib.field"
local Timer = require "lib.timer"

---@class InvadersWaveMaker: Flyer
local WaveMaker = {
  delay = 2,
  rows = { "watcher", "moth", "moth", "chomper", "chomper" }, -- from the top
  columns = 11,
  spacing = 16 * Field.dot,
  lower_by = 8 * Field.dot,
  most_lower = 56 * Field.dot, -- which leaves the bottom row just above the shields
  shields = 4,
  shield_spacing = 45 * Field.dot,
}

function WaveMaker:init()
  self.wave = self.wave or 0
  self.timer = Timer.new(0) -- the first wave comes at once
end

---@param dt number
---@param fleets Fleets
function WaveMaker:tick(dt, fleets)
  if fleets:count("invader") > 0 then
    return
  elseif self.timer:tick(dt) then
    self.wave, self.announced = self.wave + 1, false
    self.timer:reset(self.delay)
    self:send_invaders(fleets)
    self:build_shields(fleets)
  elseif not self.announced then
    self.announced = true
    fleets:add("caption", { text = "WAVE " .. self.wave + 1, size = 36, seconds = self.delay, color = Art.bright })
  end
end

---They are added from the bottom left, which is the order in which they step.
---@param fleets Fleets
function WaveMaker:send_invaders(fleets)
  local top, added = Field.top_row_y + math.min(self.most_lower, (self.wave - 1) * self.lower_by), 0
  for row = #self.rows, 1, -1 do
    for column = 1, self.columns do
      fleets:add("invader", {
        breed = self.rows[row],
        column = column,
        position = vec(Field.middle + (column - (self.columns + 1) / 2) * self.spacing, top + (row - 1) * self.spacing),
        entrance_delay = added * space.dt,
      })
      added = added + 1
    end
  end
  fleets:add("march")
end

---@param fleets Fleets
function WaveMaker:build_shields(fleets)
  for _, shield in ipairs(fleets:all("shield")) do
    fleets:remove(shield)
  end
  for place = 1, self.shields do
    local x = Field.middle + (place - (self.shields + 1) / 2) * self.shield_spacing
    -- On a whole dot, so that its dots line up with the invaders'.
    fleets:add("shield", { position = vec(x - (x - Field.left) % Field.dot, Field.shield_y) })
  end
end

return WaveMaker
