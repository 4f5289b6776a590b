-- Steals crystals, from the floor or from the ship's tail, and carries them to its den. A hit makes it let go.
local Machine = require "lib.machine"
local Sequence = require "lib.sequence"
local art = require "lib.art"
local moves = require "lib.moves"

---@class Thief: Enemy
---@field loot Crystal?
---@field cargo Crystal[]
---@field home Vec Its den.
local Thief = {
  extends = "enemy",
  layer = 1,
  shape = art.thief,
  color = art.colors.thief,
  points = 250,
  max_health = 80,
  speed = 240,
  agility = 7,
  turn_rate = 10,
  laden_pace = 0.65,
  roam = 40,
  delay = 0, -- Seconds added to its first rest.
  rest_time = 6,
  greed = 3, -- A crystal that the ship has seems this many times nearer.
}

local errand = Sequence.new {
  Sequence.call("choose_loot"),
  moves.move_to("loot", 26),
  Sequence.call("rob"),
  moves.move_to("home"),
  Sequence.call("stash"),
  timeout = 45,
  needs = function(thief, fleets)
    local loot = thief.loot
    return not loot or fleets:has(loot) and (loot.holder == thief or thief:covets(loot))
  end,
  cleanup = function(thief)
    thief:let_go()
  end,
}

---@param thief Thief
---@return boolean
local function is_rested(thief)
  return thief.age >= thief.delay + thief.rest_time
end

Thief.mind = Machine.new {
  start = "lurk",
  attributes = { cargo = {}, pace = 1 },
  transitions = { { to = "flee", on = "hurt" } },
  states = {
    lurk = {
      behaviours = { moves.wander },
      transitions = { { to = "errand", after = "rest_time", when = is_rested } },
    },
    errand = { action = errand, transitions = { { to = "lurk", on = "done" }, { to = "flee", on = "failed" } } },
    flee = {
      action = moves.move_to("home", 50),
      transitions = { { to = "lurk", on = "done" }, { to = "lurk", on = "failed" } },
    },
  },
}

---@param screen Screen
function Thief:paint(screen)
  art.legs(screen, self.position, self.angle, self.velocity:length() > 20 and self.age * 4 or 0, self.color)
  Thief.super.paint(self, screen)
end

---@param crystal Crystal
---@return boolean
function Thief:covets(crystal)
  local holder = crystal.holder
  return not crystal.stashed and (not holder or holder:is("ship") and not holder.unconscious)
end

---@param fleets Fleets
---@return boolean found
function Thief:choose_loot(fleets)
  local least = math.huge
  for _, crystal in ipairs(fleets:all("crystal")) do
    if self:covets(crystal) then
      local cost = space.distance(self.position, crystal.position) / (crystal.holder and self.greed or 1)
      if cost < least then
        self.loot, least = crystal, cost
      end
    end
  end
  return self.loot ~= nil
end

---@param fleets Fleets
function Thief:rob(fleets)
  if self.loot.holder then
    self:emit(fleets, "score", { text = "STOLEN", color = self.color })
  end
  self.loot:give_to(self)
  self.pace = self.laden_pace
  self:say("snatch")
end

function Thief:stash()
  self.loot.stashed = true
  self:let_go()
end

function Thief:let_go()
  if self.loot and self.loot.holder == self then
    self.loot:give_to(nil)
  end
  self.loot, self.pace = nil, 1
end

---@param fleets Fleets
---@param amount number
---@param by? Flyer
---@param direction? Vec
function Thief:hurt(fleets, amount, by, direction)
  Thief.super.hurt(self, fleets, amount, by, direction)
  self.mind:signal(self, "hurt")
end

return Thief
