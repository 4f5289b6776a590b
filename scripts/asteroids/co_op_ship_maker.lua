-- The ship maker of the co_op coin: it keeps two ships in play, from one stock of spares.

local Art = require "lib.art"
local Hud = require "lib.hud"
local key_names = require "lib.key_names"

---@class CoOpShipMaker: ShipMaker
---@field seats { actions: table<string, string>, waited: number, ship: Ship? }[]
local CoOpShipMaker = {
  extends = "ship_maker",
  co_op_extra_ships = 2, -- beyond `ships_per_game`
  co_op_gap = 120, -- between the places where the two appear
  help_time = 9, -- the keys show for this long
  seat = 1, -- the one that `spot` and `launch` are about
}

local ROLES = { "left", "right", "thrust", "fire", "hyperspace" }

---@param fleets Fleets
function CoOpShipMaker:init(fleets)
  CoOpShipMaker.super.init(self, fleets)
  self:grant(1, self.co_op_extra_ships)
  self.seats, self.age = {}, 0
  for seat = 1, 2 do
    local actions = {}
    for _, role in ipairs(ROLES) do
      actions[role] = ("co_op_%d_%s"):format(seat, role)
    end
    self.seats[seat] = { actions = actions, waited = 0 }
  end
end

---@param dt number
---@param fleets Fleets
function CoOpShipMaker:tick(dt, fleets)
  self.age = self.age + dt
  self.waited = self.ship and 0 or self.waited + dt
  local delay = self:arrival_delay()
  for number, seat in ipairs(self.seats) do
    seat.waited = fleets:has(seat.ship) and 0 or seat.waited + dt
    if seat.waited >= delay - dt / 2 and self:can_fly(1) then
      self.seat, seat.waited = number, 0
      seat.ship = self:launch(fleets, 1)
    end
  end
  if self.waited >= self.delay - dt / 2 and not self:can_fly(1) then
    fleets:remove(self)
    fleets:add("game_over", { title_choice = self.title_choice })
  end
end

---@param screen Screen
function CoOpShipMaker:draw(screen)
  if self.launches == 0 then
    Hud.centered(screen, "GET READY", 250, 28, Art.bright)
  elseif self.waited > 0.6 and not self:can_fly(1) then
    Hud.centered(screen, "GAME OVER", 250, 36, Art.bright)
  end
  for number, seat in ipairs(self.seats) do
    if seat.waited > 0 and self:can_fly(1) then
      screen:fade(0.4 + 0.2 * math.sin(seat.waited * 6))
      screen:circle(self:spot_of(number), 26, Hud.color(number))
    end
    if self.age < self.help_time then
      screen:fade(math.min(1, self.help_time - self.age))
      self:draw_keys(screen, number)
    end
  end
  screen:fade()
end

---@param screen Screen
---@param seat integer
function CoOpShipMaker:draw_keys(screen, seat)
  local actions = self.seats[seat].actions
  local text = ("PLAYER %d\n\n%s turn\n%s thrust\n%s fire\n%s hyperspace"):format(
    seat,
    key_names(actions.left, actions.right),
    key_names(actions.thrust),
    key_names(actions.fire, { most = 2 }),
    key_names(actions.hyperspace)
  )
  screen:text(text, vec(space.width * (seat / 2 - 0.25), 520), 14, Hud.color(seat), "center")
end

---@param seat integer
---@return Vec
function CoOpShipMaker:spot_of(seat)
  return CoOpShipMaker.super.spot(self) + vec((seat - 1.5) * self.co_op_gap, 0)
end

---@return Vec
function CoOpShipMaker:spot()
  return self:spot_of(self.seat)
end

---@param player integer
---@return table
function CoOpShipMaker:arrival_fields(player)
  local fields, seat = CoOpShipMaker.super.arrival_fields(self, player), self.seat
  fields.pilot_actions, fields.pilot_gun = self.seats[seat].actions, seat
  fields.pilot_gauge_x, fields.trim_color = space.width * (seat / 2 - 0.25), Hud.color(seat)
  return fields
end

return CoOpShipMaker
