-- Drops bombs from the lowest invader of a column: each kind in turn, one of each at a time, sooner as the score rises.

local Field = require "lib.field"
local Ranks = require "lib.ranks"
local Timer = require "lib.timer"

---@class Bomber: Flyer
local Bomber = {
  kinds = { "bomb", "aimed_bomb", "zigzag_bomb" },
  grace = 2, -- seconds without bombs for a new cannon or a new wave
  reloads = { -- the seconds between bombs, from each score on
    { score = 0, seconds = 1.7 },
    { score = 500, seconds = 1.35 },
    { score = 1500, seconds = 0.9 },
    { score = 3000, seconds = 0.55 },
    { score = 5000, seconds = 0.4 },
  },
  few = 8, -- with this many invaders or fewer...
  hurry = 1.25, -- ...bombs fall this many times as fast
}

function Bomber:init()
  self.timer, self.turn, self.score = Timer.new(self.grace), 0, 0
end

---@param keeper InvadersScoreKeeper
function Bomber:interact_with_score_keeper(keeper)
  self.score = keeper.score
end

---@param dt number
---@param fleets Fleets
function Bomber:tick(dt, fleets)
  local cannon = fleets:first("cannon")
  if not cannon or fleets:count("invader") == 0 then
    self.timer:reset(self.grace)
  elseif self.timer:tick(dt) then
    self.turn = self.turn % #self.kinds + 1
    if self:drop(fleets, self.kinds[self.turn], cannon) then
      self.timer:reset(self:reload_time())
    end
  end
end

---@param fleets Fleets
---@param kind string
---@param cannon Cannon
---@return Bomb? bomb Nil while one of that kind is falling.
function Bomber:drop(fleets, kind, cannon)
  for _, bomb in ipairs(fleets:all("bomb")) do
    if bomb.kind == kind then
      return nil
    end
  end
  local front = Ranks.front(fleets)
  if #front == 0 then
    return nil
  end
  local bomb = fleets:add(kind)
  local invader = bomb.aimed and Ranks.nearest(front, cannon.position.x) or front[math.random(#front)]
  bomb.position = invader.position + vec(0, 7 * Field.dot)
  if fleets:count("invader") <= self.few then
    bomb.velocity = bomb.velocity * self.hurry
  end
  return bomb
end

---@return number
function Bomber:reload_time()
  local seconds = self.reloads[1].seconds
  for _, reload in ipairs(self.reloads) do
    seconds = self.score >= reload.score and reload.seconds or seconds
  end
  return seconds
end

return Bomber
