-- A pilot with a person's limits. What it sees reaches its hands a reaction time later, its aim strays, it misses
-- some of the things that are coming for it, and it can only tap so fast.

local Bot = require "tests.support.bot"
local Gunner = require "lib.gunner"

local Human = {}
Human.__index = Human

-- `reaction`, `glance` and `tap` are cycles: from seeing to acting, between looks, and between shots.
-- `stray` is the spread of its aim in radians, `lead` the share of a target's motion that it allows for, and `alert`
-- the chance at each look that it notices something on course to hit it.
Human.skills = {
  newcomer = { reaction = 21, glance = 18, tap = 20, stray = 0.14, lead = 0.5, alert = 0.5 },
  practised = { reaction = 15, glance = 9, tap = 11, stray = 0.05, lead = 0.95, alert = 0.9 },
}

local OWN_ACTIONS = { left = "left", right = "right", thrust = "thrust", fire = "fire", hyperspace = "hyperspace" }

---`gun` picks one of the two ships of a co-op game.
function Human.new(skill, gun)
  return setmetatable(
    { skill = Human.skills[skill], gun = gun, cycle = 0, plans = {}, plan = {}, last_shot = 0 },
    Human
  )
end

local function turn_to(angle, ship)
  return (angle - ship.angle + math.pi) % (2 * math.pi) - math.pi
end

---Roughly normal, with a standard deviation of 1.
local function noise()
  return (math.random() + math.random() + math.random() - 1.5) * 2
end

---What it means to do about the sky as it is now.
function Human:look(fleets, ship)
  local skill, delay = self.skill, self.skill.reaction * space.dt
  local alert, target, lowest, soonest = math.random() < skill.alert, nil, math.huge, math.huge
  for _, kind in ipairs { "asteroid", "saucer", "missile" } do
    for _, flyer in ipairs(fleets:all(kind)) do
      local impact = alert and flyer.owner ~= "ship" and Bot.seconds_to_impact(ship, flyer) or math.huge
      local way = space.offset(ship.position, flyer.position)
      local cost = math.min(impact * 70, way:length() + 60 * math.abs(turn_to(way:angle(), ship)))
      soonest = math.min(soonest, impact)
      if kind ~= "missile" and cost < lowest then
        target, lowest = flyer, cost
      end
    end
  end
  local plan = { due = self.cycle + skill.reaction, escape = soonest < delay + skill.glance * space.dt }
  if target then
    local motion = (target.velocity - ship.velocity) * skill.lead
    local seen = { position = space.wrap(target.position + motion * delay), velocity = motion }
    local angle, flight = Gunner.lead(ship.position, seen, Bot.missile_speed)
    plan.angle = angle + noise() * skill.stray
    plan.thrust = flight > 0.7 and ship.velocity:length() < 50
  end
  return plan
end

---Holds and taps its keys for the next cycle of a test.
function Human:play(t)
  self.cycle = self.cycle + 1
  local ship
  for _, each in ipairs(t:all("ship")) do
    ship = each.pilot_gun == self.gun and each or ship
  end
  if not ship then
    self.plans, self.plan = {}, {}
  elseif self.cycle % self.skill.glance == 0 then
    table.insert(self.plans, self:look(t.fleets, ship))
  end
  if self.plans[1] and self.plans[1].due <= self.cycle then
    self.plan = table.remove(self.plans, 1)
  end
  self.actions = ship and ship.pilot_actions or self.actions or OWN_ACTIONS
  local plan, actions = self.plan, self.actions
  local off = plan.angle and turn_to(plan.angle, ship) or 0
  t:hold(actions.left, off < -0.04)
  t:hold(actions.right, off > 0.04)
  t:hold(actions.thrust, plan.thrust == true and math.abs(off) < 0.3)
  t:hold(actions.hyperspace, plan.escape == true)
  if plan.angle and math.abs(off) < 0.2 and self.cycle - self.last_shot >= self.skill.tap then
    self.last_shot = self.cycle
    t:press(actions.fire)
  end
end

return Human
