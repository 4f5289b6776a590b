-- Plays the cannon with a person's limits, for the attract mode and the tests. It sees a bomb only a reaction time
-- after it drops, overlooks some, takes as long again to pick a new target, and aims imperfectly.

local Ease = require "lib.ease"
local Field = require "lib.field"
local Ranks = require "lib.ranks"

---@class PilotSkill
---@field reaction number Seconds.
---@field stray number Its aim is off by up to this many pixels.
---@field lead number The share of a target's motion that it allows for.
---@field alert number The chance that it notices a bomb.
---@field flanks boolean Whether it shoots the outer columns first, which delays the invaders' descent.

---@class Pilot
---@field skill PilotSkill
---@field target? Invader
---@field pause number Seconds until it has chosen its target.
---@field stray number
---@field noticed table<Bomb, boolean>
local Pilot = {
  ---@type table<string, PilotSkill>
  skills = {
    newcomer = { reaction = 0.35, stray = 24, lead = 0.6, alert = 0.85, flanks = false },
    practised = { reaction = 0.25, stray = 10, lead = 1, alert = 0.97, flanks = true },
  },
  berth = 32, -- how far from a falling bomb it wants the cannon's middle
  look_ahead = 0.7, -- a bomb matters once it is this many seconds from the cannon
  shot_speed = 720,
}
Pilot.__index = Pilot

---@param skill "newcomer"|"practised"
---@return Pilot
function Pilot.new(skill)
  return setmetatable({ skill = Pilot.skills[skill], pause = 0, stray = 0, noticed = {} }, Pilot)
end

---Call it once a cycle.
---@param fleets Fleets
---@param cannon Cannon
---@return integer direction -1, 0 or 1.
---@return boolean fire
function Pilot:decide(fleets, cannon)
  local x = cannon.position.x
  self:choose_target(fleets, x)
  local aim = self.target and self.pause <= 0 and self:aim(fleets, cannon)
  local goal = aim or x
  local direction = math.abs(goal - x) <= Field.dot and 0 or goal > x and 1 or -1
  local fire = aim and math.abs(aim - x) <= 2 * Field.dot and fleets:count("shot") == 0 or false
  if fire then
    self.stray = (2 * math.random() - 1) * self.skill.stray
  end
  return self:dodge(fleets, cannon, direction), fire
end

---@private
---@param fleets Fleets
---@param x number
function Pilot:choose_target(fleets, x)
  self.pause = self.pause - space.dt
  if fleets:has(self.target) then
    return
  end
  local front, lowest = Ranks.front(fleets), {}
  for _, invader in ipairs(front) do
    lowest[#lowest + 1] = invader.position.y > Field.shield_y - 120 and invader or nil
  end
  local flanks = self.skill.flanks and { front[1], front[#front] }
  self.target, self.pause = Ranks.nearest(lowest[1] and lowest or flanks or front, x), self.skill.reaction
end

---Where the cannon should stand to hit its target.
---@private
---@param fleets Fleets
---@param cannon Cannon
---@return number
function Pilot:aim(fleets, cannon)
  local at, march = self.target.position, fleets:first("march")
  local flight = (cannon.position.y - at.y) / self.shot_speed
  local x = at.x + (march and march:speed(fleets) or 0) * flight * self.skill.lead
  -- A target that reaches the side first will have turned back by then.
  local left, right = Field.left + cannon.margin, Field.right - cannon.margin
  x = x < left and 2 * left - x or x > right and 2 * right - x or x
  return Ease.clamp(x + self.stray, left, right)
end

---The way to go instead of `direction`, if a bomb that it has noticed is coming down there.
---@private
---@param fleets Fleets
---@param cannon Cannon
---@param direction integer
---@return integer
function Pilot:dodge(fleets, cannon, direction)
  local x, noticed, soonest = cannon.position.x, {}, math.huge
  for _, bomb in ipairs(fleets:all("bomb")) do
    noticed[bomb] = self.noticed[bomb] or self.noticed[bomb] == nil and math.random() < self.skill.alert
    local seconds, away = (cannon.position.y - bomb.position.y) / bomb.velocity.y, x - bomb.position.x
    if noticed[bomb] and bomb.age >= self.skill.reaction and seconds < math.min(soonest, self.look_ahead) then
      if math.abs(away) < self.berth then
        local out = away < 0 and -1 or 1
        local cornered = math.abs(bomb.position.x + out * self.berth - Field.middle) > Field.right - Field.middle - 30
        direction, soonest = cornered and -out or out, seconds
      elseif soonest == math.huge and math.abs(away + direction * Field.dot) < self.berth then
        direction = 0
      end
    end
  end
  self.noticed = noticed
  return direction
end

return Pilot
