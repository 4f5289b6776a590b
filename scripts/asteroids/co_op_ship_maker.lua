-- The ship maker of the co_op coin: it keeps a ship in play for each player, from one stock of spares.

local Art = require "lib.art"
local Hud = require "lib.hud"
local Pilot = require "lib.pilot"
local key_names = require "lib.key_names"

---@class CoOpSeat
---@field actions table<string, string>
---@field waited number
---@field ship? Ship
---@field taken boolean Whether it gets ships. The first two do even before their players have come.
---@field joined boolean Whether its player has ever been here.
---@field age number The seconds since it was taken.

---@class CoOpShipMaker: ShipMaker
---@field seats CoOpSeat[]
local CoOpShipMaker = {
  extends = "ship_maker",
  co_op_extra_ships = 2, -- beyond `ships_per_game`
  co_op_gap = 120, -- between the places where the ships appear
  ships_for_joining = 2, -- what a third or a fourth player brings, once
  help_time = 9, -- the keys show for this long
  seat = 1, -- the one that `spot` and `launch` are about
}

-- For each seat, where its ships appear, in gaps from the middle, and its words, as a share of the width.
local SPOTS = { -0.5, 0.5, -1.5, 1.5 }
local COLUMNS = { 0.25, 0.75, 0.09, 0.91 }

---@param fleets Fleets
function CoOpShipMaker:init(fleets)
  CoOpShipMaker.super.init(self, fleets)
  self:grant(1, self.co_op_extra_ships)
  self.seats, self.age = {}, 0
  for number = 1, #SPOTS do
    self.seats[number] = { actions = Pilot.actions(number), waited = 0, taken = number <= 2, joined = false, age = 0 }
  end
  input.share_keyboard()
end

---@param dt number
---@param fleets Fleets
function CoOpShipMaker:tick(dt, fleets)
  self.age = self.age + dt
  self.waited = self.ship and 0 or self.waited + dt
  local delay, here = self:arrival_delay(), Pilot.here()
  for number, seat in ipairs(self.seats) do
    if here[number] then
      self:welcome(seat)
    elseif seat.joined and seat.taken then
      self:see_off(fleets, seat)
    end
    seat.age = seat.age + dt
    seat.waited = (fleets:has(seat.ship) or not seat.taken) and 0 or seat.waited + dt
    if seat.taken and seat.waited >= delay - dt / 2 and self:can_fly(1) then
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
    if seat.taken and seat.age < self.help_time then
      screen:fade(math.min(1, self.help_time - seat.age))
      self:draw_keys(screen, number)
    end
  end
  screen:fade()
end

---@param screen Screen
---@param seat integer
function CoOpShipMaker:draw_keys(screen, seat)
  local actions, text = self.seats[seat].actions, "PLAYER " .. seat
  -- A player with only a gamepad has no keys to be told of.
  if input.keys(actions.fire)[1] then
    text = ("%s\n\n%s turn\n%s thrust\n%s fire\n%s hyperspace"):format(
      text,
      key_names(actions.left, actions.right),
      key_names(actions.thrust),
      key_names(actions.fire, { most = 2 }),
      key_names(actions.hyperspace)
    )
  end
  screen:text(text, vec(space.width * COLUMNS[seat], seat <= 2 and 520 or 380), 14, Hud.color(seat), "center")
end

---Gives a seat to its player, who is here.
---@param seat CoOpSeat
function CoOpShipMaker:welcome(seat)
  if not seat.taken then
    self:grant(1, seat.joined and 0 or self.ships_for_joining)
    seat.taken, seat.age = true, 0
    sound.play("pickup")
  end
  seat.joined = true
end

---Frees the seat of a player who has left. Their ship goes back to the stock.
---@param fleets Fleets
---@param seat CoOpSeat
function CoOpShipMaker:see_off(fleets, seat)
  seat.taken = false
  if fleets:has(seat.ship) and fleets:remove(seat.ship) then
    self:grant(1)
    sound.play("hyperspace", seat.ship.position)
  end
end

---@param seat integer
---@return Vec
function CoOpShipMaker:spot_of(seat)
  return CoOpShipMaker.super.spot(self) + vec(SPOTS[seat] * self.co_op_gap, 0)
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
  fields.pilot_gauge_x, fields.trim_color = space.width * COLUMNS[seat], Hud.color(seat)
  return fields
end

return CoOpShipMaker
