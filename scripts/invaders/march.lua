-- The beat that the invaders march to. One steps in each cycle, oldest first, so the fewer they are the faster they go.

local Field = require "lib.field"
local Timer = require "lib.timer"
local Voice = require "lib.voice"

---@class March: Flyer
local March = {
  direction = 1, -- 1 is to the right, -1 to the left
  stride = 2 * Field.dot,
  last_stride = 3 * Field.dot, -- of the last invader, going right
  drop = 8 * Field.dot,
  notes = { 1, 0.89, 0.79, 0.75 }, -- pitches, one for each round of steps
  shortest_note = 0.1,
}

function March:init()
  self.next_direction, self.dropping = self.direction, false
  self.last_id = math.huge
  self.note, self.note_timer = 0, Timer.new(0)
end

---@param dt number
---@param fleets Fleets
function March:tick(dt, fleets)
  self.note_timer:tick(dt)
  if fleets:count("invader") == 0 then
    fleets:remove(self)
    return
  elseif fleets:count("wreck") > 0 or fleets:count("game_over") > 0 then
    return
  end
  local invader = self:next_invader(fleets)
  if not invader then
    self:begin_round(fleets)
    invader = self:next_invader(fleets)
  end
  if invader then
    self.last_id = invader.id
    invader:step(vec(self:step_across(fleets), self.dropping and self.drop or 0))
  end
end

---Sends the invaders this way from the next round of steps. If that turns them, they also come down.
---@param direction integer
function March:head(direction)
  self.next_direction = direction
end

---How fast each invader travels to the right, in pixels a second.
---@param fleets Fleets
---@return number
function March:speed(fleets)
  return self:step_across(fleets) / (math.max(1, fleets:count("invader")) * space.dt)
end

---@param fleets Fleets
---@return number
function March:step_across(fleets)
  local hurried = self.direction == 1 and fleets:count("invader") == 1
  return self.direction * (hurried and self.last_stride or self.stride)
end

---@param fleets Fleets
---@return Invader? invader Nil when all have stepped in this round.
function March:next_invader(fleets)
  for _, invader in ipairs(fleets:all("invader")) do
    if invader.id > self.last_id and not invader.dead then
      return invader
    end
  end
  return nil
end

---@param fleets Fleets
function March:begin_round(fleets)
  self.last_id = 0
  self.dropping, self.direction = self.next_direction ~= self.direction, self.next_direction
  if self.note_timer:done() then
    self.note = self.note % #self.notes + 1
    self.note_timer:reset(self.shortest_note)
    Voice.play(fleets, "march", nil, self.notes[self.note])
  end
end

return March
