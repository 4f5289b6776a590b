-- The heartbeat: two notes, ever closer, while a ship is among rocks.

local Timer = require "lib.timer"

---@class Thumper: Flyer
local Thumper = {
  slowest = 30 / 60,
  fastest = 8 / 60,
  quicken_by = 1 / 60,
  quicken_every = 127 / 60,
  notes = { "thump_low", "thump_high" },
}

function Thumper:init()
  self.beat = Timer.new(self.slowest)
  self.quicken = Timer.new(self.quicken_every)
  self:reset()
end

function Thumper:begin_interactions()
  self.saw_ship = false
  self.saw_asteroid = false
end

function Thumper:interact_with_ship()
  self.saw_ship = true
end

function Thumper:interact_with_asteroid()
  self.saw_asteroid = true
end

---@param dt number
function Thumper:tick(dt)
  if not (self.saw_ship and self.saw_asteroid) then
    self:reset()
    return
  end
  if self.beat:tick(dt) then
    self.beat:reset(self.interval)
    self.note = self.note % #self.notes + 1
    sound.play(self.notes[self.note])
  end
  if self.quicken:every(dt, self.quicken_every) then
    self.interval = math.max(self.fastest, self.interval - self.quicken_by)
  end
end

function Thumper:reset()
  self.interval = self.slowest
  self.note = 0
  self.beat:reset(self.slowest)
  self.quicken:reset()
end

return Thumper
