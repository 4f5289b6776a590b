-- Runs a duel: it launches a ship for each player, gives the round to the last one flying, and finds the winner.

local Ease = require "lib.ease"
local Gunner = require "lib.gunner"
local Hud = require "lib.hud"
local Pilot = require "lib.pilot"
local Random = require "lib.random"
local Soundtrack = require "lib.soundtrack"

---@class DuelReferee: Flyer
---@field phase "waiting"|"countdown"|"fight"|"result"|"won" Each is also the method that runs it.
---@field time number The seconds that this phase has lasted.
---@field wins table<integer, integer> By player.
---@field ships table<integer, DuelShip> By player, the one ship that each has been given in this round.
---@field coin? { name: string, data: table } The coin that added it, which it inserts again now and then.
---@field practice? table The position, velocity and angle with which the ship of a player who is alone goes on.
---@field winner? integer Of the round that has just ended; nil after a draw.
local DuelReferee = {
  rounds_to_win = 5,
  ship_kind = "duel_ship",
  ship_height = 260, -- of its first orbit
  rocks = 2,
  rock_height = 140,
  countdown_time = 2.4,
  joiner_safe = 2, -- the seconds for which a ship that comes late cannot hurt or be hurt
  last_shots_time = 1, -- the last ship must live this long, so a shot from a wreck can still draw the round
  result_time = 2,
  rematch_delay = 2.5, -- so that those who are still firing see who won
  gift_times = { 4, 12 }, -- when in a fight a pick-up appears near the sun
  swell_after = 20, -- seconds of fighting, after which the sun grows until the round is over
  swell_rate = 1.6, -- pixels a second, each second
  keep_score_time = 30, -- for a rival who has left to come back in
  most_idle_time = 60, -- of waiting, or of showing the winner, in one coin
  most_coin_time = 180, -- after which a match goes on in a new coin, from its next round
}

function DuelReferee:init()
  self.wins, self.round, self.ships, self.age = self.wins or {}, self.round or 0, {}, 0
  self.song = Soundtrack.new("deluxe")
  self:enter("waiting")
end

---Rocks offer points, which count for nothing here.
---@param score Score
---@param fleets Fleets
function DuelReferee:interact_with_score(score, fleets)
  fleets:remove(score)
end

---@param dt number
---@param fleets Fleets
function DuelReferee:tick(dt, fleets)
  local sun = fleets:first("sun") --[[@as Sun?]]
  if not sun then
    fleets:add("sun")
    return
  end
  self.time, self.age = self.time + dt, self.age + dt
  self:see_off(fleets)
  if #input.players() < 2 and self.phase ~= "waiting" and self.phase ~= "won" then
    self:enter("waiting")
  end
  self[self.phase](self, fleets, sun)
  for _, ship in pairs(self.ships) do
    ship.held = self.phase == "countdown"
  end
  local late = self.phase == "fight" and self.time - self.swell_after or 0
  sun.swell = late > 0 and self.swell_rate * late ^ 2 / 2 + 4 * late or Ease.approach(sun.swell, 0, 400 * dt)
  self.song:tick(dt, self.phase == "fight" and 0.4 + 0.6 * math.min(1, self.time / self.swell_after) or 0)
end

---@param phase "waiting"|"countdown"|"fight"|"result"|"won"
function DuelReferee:enter(phase)
  self.phase, self.time, self.lull = phase, 0, 0
end

---A player who is alone flies for practice, with as many ships as that takes.
---@param fleets Fleets
---@param sun Sun
function DuelReferee:waiting(fleets, sun)
  local players = input.players()
  if self.time > self.keep_score_time then
    self.wins, self.round = {}, 0
  end
  if #players >= 2 then
    self:begin_round(fleets, sun)
  elseif self.time > self.most_idle_time and self.coin then
    local ship = fleets:first("ship")
    self:renew(
      fleets,
      { practice = ship and { position = ship.position, velocity = ship.velocity, angle = ship.angle } }
    )
  elseif players[1] and not fleets:has(self.ships[players[1]]) then
    self.lull = self.lull + space.dt
    if self.lull > 1 or not self.ships[players[1]] then
      self.lull = 0
      self:launch(fleets, sun, players[1], math.pi, 1)
      for name, value in pairs(self.practice or {}) do
        self.ships[players[1]][name] = value
      end
      self.practice = nil
    end
  elseif fleets:count("asteroid") == 0 then
    self:add_rocks(fleets, sun)
  end
end

---The ships may turn, but their engines do nothing until the fight.
---@param fleets Fleets
---@param sun Sun
function DuelReferee:countdown(fleets, sun)
  self:welcome(fleets, sun)
  if self.time >= self.countdown_time then
    sound.play("blip", nil, 1, 2)
    self:enter("fight")
  elseif self:count() ~= self.counted then
    self.counted = self:count()
    sound.play("blip")
  end
end

---@param fleets Fleets
---@param sun Sun
function DuelReferee:fight(fleets, sun)
  local flying = self:flying(fleets)
  self.lull = (self:welcome(fleets, sun) or #flying > 1) and 0 or self.lull + space.dt
  if self.lull >= self.last_shots_time then
    self:end_round(flying[1])
  elseif self:passes(self.swell_after) then
    sound.play("alarm")
  end
  for _, time in ipairs(self.gift_times) do
    if self.phase == "fight" and self:passes(time) then
      local position, velocity = sun:orbit(Random.angle(), self.rock_height - 40)
      local gifts = { "rapid", "spread" }
      fleets:add("deluxe_pickup", { gifts = gifts, position = position, velocity = velocity * 0.1, pull_reach = 0 })
    end
  end
end

---@param fleets Fleets
---@param sun Sun
function DuelReferee:result(fleets, sun)
  if self.time >= self.result_time and self.age > self.most_coin_time and self.coin then
    self:renew(fleets, { wins = self.wins, round = self.round })
  elseif self.time >= self.result_time then
    self:begin_round(fleets, sun)
  end
end

---Anyone may ask for a rematch.
---@param fleets Fleets
function DuelReferee:won(fleets)
  local is_asked = self.time > self.rematch_delay and (input.pressed("fire") or input.pressed("start"))
  if (is_asked or self.time > self.most_idle_time) and self.coin then
    self:renew(fleets, {})
  elseif is_asked then
    self.wins, self.round = {}, 0
    self:enter("waiting")
  end
end

---Goes on in a new coin. A guest joins an online game by replaying its coin, so none may last for long.
---@param fleets Fleets
---@param carried { wins: table?, round: integer?, practice: table? }
function DuelReferee:renew(fleets, carried)
  local data = self.coin.data
  data.wins, data.round, data.practice = carried.wins, carried.round, carried.practice
  fleets:insert_coin(self.coin.name, data)
end

---Clears the sky, and spaces the players evenly round the sun.
---@param fleets Fleets
---@param sun Sun
function DuelReferee:begin_round(fleets, sun)
  for _, kind in ipairs { "ship", "missile", "asteroid", "deluxe_pickup" } do
    for _, flyer in ipairs(fleets:all(kind)) do
      fleets:remove(flyer)
    end
  end
  self.ships, self.round, self.counted, sun.swell = {}, self.round + 1, nil, 0
  local players = input.players()
  -- As the fight begins no two are above and below the sun, from where they would be close across the edge.
  local first = math.pi * (#players == 4 and 1.25 or 1) - self.countdown_time * sun.orbit_speed / self.ship_height
  for place, player in ipairs(players) do
    self:launch(fleets, sun, player, first + 2 * math.pi * (place - 1) / #players, self.countdown_time)
  end
  self:add_rocks(fleets, sun)
  self:enter("countdown")
end

---@param winner integer? Nil when no ship is left.
function DuelReferee:end_round(winner)
  self.winner = winner
  if winner then
    self.wins[winner] = (self.wins[winner] or 0) + 1
  end
  local is_over = winner and self.wins[winner] >= self.rounds_to_win
  sound.play(is_over and "extra_ship" or winner and "pickup" or "hit")
  self:enter(is_over and "won" or "result")
end

---Launches those who have joined in this round, where the sky is emptiest.
---@param fleets Fleets
---@param sun Sun
---@return boolean any
function DuelReferee:welcome(fleets, sun)
  for _, player in ipairs(input.players()) do
    -- A swollen sun leaves no room, so they wait for the next round.
    if not self.ships[player] and sun.swell == 0 then
      local safe = math.max(self.joiner_safe, self.phase == "countdown" and self.countdown_time - self.time or 0)
      self:launch(fleets, sun, player, self:emptiest_angle(fleets, sun), safe)
      return true
    end
  end
  return false
end

---Takes away the ship of each player who has left. Coming back in the same round brings no other.
---@param fleets Fleets
function DuelReferee:see_off(fleets)
  local here = Pilot.here()
  for player, ship in pairs(self.ships) do
    if not here[player] and fleets:has(ship) and fleets:remove(ship) then
      sound.play("hyperspace", ship.position)
    end
  end
end

---@param fleets Fleets
---@param sun Sun
---@param player integer
---@param angle number Where it is, as seen from the sun.
---@param safe number Seconds.
function DuelReferee:launch(fleets, sun, player, angle, safe)
  local position, velocity = sun:orbit(angle, self.ship_height)
  self.ships[player] = fleets:add(self.ship_kind, {
    player = player,
    position = position,
    velocity = velocity,
    angle = velocity:angle(),
    arrival_safe = safe,
    pilot_actions = Pilot.actions(player),
    pilot_gun = player,
    trim_color = Hud.color(player),
  })
end

---@param fleets Fleets
---@param sun Sun
function DuelReferee:add_rocks(fleets, sun)
  local first = Random.angle()
  for rock = 1, self.rocks do
    local position, velocity = sun:orbit(first + rock / self.rocks * 2 * math.pi, self.rock_height)
    fleets:add("asteroid", { size = "medium", position = position, velocity = -velocity })
  end
end

---The place on the first orbit that is furthest from every ship.
---@param fleets Fleets
---@param sun Sun
---@return number angle
function DuelReferee:emptiest_angle(fleets, sun)
  local best, most_room = 0, 0
  for step = 1, 12 do
    local at = sun:orbit(step * math.pi / 6, self.ship_height)
    local nearest = Gunner.nearest_ship(fleets, at)
    local room = nearest and space.distance(at, nearest.position) or math.huge
    if room > most_room then
      best, most_room = step * math.pi / 6, room
    end
  end
  return best
end

---The players whose ships are in play, in order.
---@param fleets Fleets
---@return integer[]
function DuelReferee:flying(fleets)
  local flying = {}
  for player, ship in pairs(self.ships) do
    flying[#flying + 1] = fleets:has(ship) and player or nil
  end
  return flying
end

---The number that the countdown has come to.
---@return integer
function DuelReferee:count()
  return math.max(1, math.ceil(3 * (1 - self.time / self.countdown_time)))
end

---Whether this is the cycle in which the phase has lasted for that long.
---@param seconds number
---@return boolean
function DuelReferee:passes(seconds)
  return math.floor(self.time / space.dt + 0.5) == math.floor(seconds / space.dt + 0.5)
end

return DuelReferee
