-- The player's ship.

local Art = require "lib.art"
local Gunner = require "lib.gunner"
local Hud = require "lib.hud"
local Random = require "lib.random"
local Timer = require "lib.timer"

---@class Ship: Flyer
---@field pilot_gun? any Ships with different guns count their missiles apart, and cannot shoot each other.
---@field pilot_gauge_x? number Where its gauge stands, if not in the middle.
---@field has_rivals? boolean Whether it is hurt by the missiles of other guns, and not by its own.
---@field trim_color? Color Its player's colour, in a game for several.
local Ship = {
  pilot_actions = { left = "left", right = "right", thrust = "thrust", fire = "fire", hyperspace = "hyperspace" },
  arrival_safe = 0, -- seconds for which nothing that hits it hurts; its maker gives it some
  radius = 16,
  turn_rate = math.rad(260),
  acceleration = 250,
  top_speed = 500,
  half_life = 2.8, -- of its speed, while coasting
  max_missiles = 4,
  missile_kind = "missile",
  recharge_time = 5,
  hyperspace_roll = 62,
  hyperspace_safe = 44, -- a roll above this plus the number of asteroids is fatal
  hyperspace_margin = 60,
  drop_time = 0.6,
  outline = Art.ship,
  color = Art.players[1],
  flame_color = "#ff9b3d",
  layer = 2,
  within = { asteroid = 0, saucer = 0, missile = 0 },
}

local FLAMES = {}
for length = 1, 5 do
  FLAMES[length] = shape { { -10, -4 }, { -20 - 4 * length, length % 3 - 1 }, { -10, 4 }, open = true }
end
local FLAME_CORE = shape { { -10, -2 }, { -19, 0 }, { -10, 2 }, open = true }

function Ship:init()
  self.position = self.position or vec(space.width / 2, space.height / 2)
  self.velocity = self.velocity or vec(0, 0)
  self.angle = self.angle or 0
  self.thrusting = false
  self.just_fired = 0
  self.recharge = Timer.new(0)
  self.drop = Timer.new(self.drop_time)
end

---@param dt number
function Ship:move(dt)
  self.just_fired = 0
  local actions = self.pilot_actions
  local turn = (input.down(actions.right) and 1 or 0) - (input.down(actions.left) and 1 or 0)
  self.angle = self.angle + turn * self.turn_rate * dt
  self.thrusting = input.down(actions.thrust)
  if self.thrusting then
    self.velocity = (self.velocity + vec.from_angle(self.angle) * (self.acceleration * dt)):limited(self.top_speed)
    sound.sustain("thrust", self.position)
  else
    self.velocity = self.velocity * 0.5 ^ (dt / self.half_life)
  end
  space.drift(self, dt)
end

---@param asteroid Asteroid
---@param fleets Fleets
function Ship:interact_with_asteroid(asteroid, fleets)
  self:explode(fleets, asteroid)
end

---@param saucer Saucer
---@param fleets Fleets
function Ship:interact_with_saucer(saucer, fleets)
  self:explode(fleets, saucer)
end

---@param missile Missile
---@param fleets Fleets
function Ship:interact_with_missile(missile, fleets)
  if not Gunner.spares(missile, self) then
    self:explode(fleets, missile)
  end
end

---@param dt number
---@param fleets Fleets
function Ship:tick(dt, fleets)
  self.drop:tick(dt)
  self.arrival_safe = math.max(0, self.arrival_safe - dt)
  local charged = self.recharge:tick(dt)
  if input.pressed(self.pilot_actions.fire) then
    self:fire(fleets, self.angle)
  end
  if input.pressed(self.pilot_actions.hyperspace) and charged and not self.wrecked then
    self:hyperspace(fleets)
  end
end

---@param screen Screen
function Ship:draw(screen)
  self:draw_recharge(screen)
  local trim = self.trim_color or self.color
  local color = Art.ship_color(self.color, trim)
  -- It drops in from above the screen: large and faint at first, inside a closing ring.
  local height = (1 - self.drop:progress()) ^ 2
  local scale = self.radius / 16 * (1 + 4 * height)
  if height > 0 then
    screen:fade(height * 0.6)
    screen:circle(self.position, self.radius * (1.5 + 7 * height), trim)
    screen:fade(1 - 0.8 * height)
  end
  screen:fill_shape(self.outline, self.position, self.angle, scale, Art.hull)
  screen:shape(self.outline, self.position, self.angle, scale, color)
  if self.outline == Art.ship then
    screen:fill_shape(Art.cockpit, self.position, self.angle, scale, trim)
  end
  if self.thrusting then
    screen:shape(FLAMES[math.random(#FLAMES)], self.position, self.angle, scale, self.flame_color)
    screen:shape(FLAME_CORE, self.position, self.angle, scale, "#fff3c4")
  end
  -- The ring that shows it is safe dims as that runs out.
  if self.arrival_safe > 0 then
    screen:fade(math.min(1, self.arrival_safe) * (0.6 + 0.2 * math.sin(self.arrival_safe * 20)))
    screen:circle(self.position, self.radius + 10, trim)
  end
  screen:fade()
end

---A gauge at the foot of the screen, until hyperspace is ready again.
---@param screen Screen
function Ship:draw_recharge(screen)
  if not self.recharge:done() then
    local x = self.pilot_gauge_x or space.width / 2
    Hud.gauge(screen, "HYPERSPACE", x, self.recharge:progress(), self.trim_color or self.color)
  end
end

---Every shot goes through here.
---@param fleets Fleets
---@param angle? number The way it points, by default.
---@return Missile? missile Nil when `max_missiles` are in flight.
function Ship:fire(fleets, angle)
  -- This cycle's shots are not in the mix yet.
  if Gunner.in_flight(fleets, "ship", self.pilot_gun or false) + self.just_fired >= self.max_missiles then
    return nil
  end
  if self.just_fired == 0 then
    sound.play("shot", self.position)
  end
  self.just_fired = self.just_fired + 1
  return fleets:add(self.missile_kind, { owner = "ship", shooter = self, angle = angle or self.angle })
end

---Jumps to a random place, where it arrives at rest or in pieces.
---@param fleets Fleets
function Ship:hyperspace(fleets)
  sound.play("hyperspace", self.position)
  self.position = Random.place(self.hyperspace_margin)
  self.velocity = vec(0, 0)
  self.recharge:reset(self.recharge_time)
  self.drop:reset(self.drop_time)
  if math.random(0, self.hyperspace_roll) > self.hyperspace_safe + fleets:count("asteroid") then
    self:explode(fleets)
  end
end

---@param fleets Fleets
---@param cause? Flyer Nil when hyperspace or the clock did it, which even a new ship does not survive.
function Ship:explode(fleets, cause)
  if cause and self.arrival_safe > 0 then
    return
  end
  if fleets:remove(self) then
    self.wrecked = true
    sound.play("bang_large", self.position)
    local color = Art.ship_color(self.color, self.trim_color or self.color)
    fleets:add("explosion", { style = "ship", position = self.position, velocity = self.velocity, color = color })
  end
end

return Ship
