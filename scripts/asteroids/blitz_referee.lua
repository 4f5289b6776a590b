-- The ship maker of the blitz coin: each player flies against their own Fischer clock.

local Art = require "lib.art"
local Clock = require "lib.clock"
local Hud = require "lib.hud"
local key_names = require "lib.key_names"

---@class BlitzReferee: ShipMaker
local BlitzReferee = {
  extends = "ship_maker",
  title_choice = "blitz",
  players = 2,
  time = 45, -- seconds on each clock at the start...
  increment = 5, -- ...and added after each turn
  most_turns = 10, -- for each player, so that increments and extra ships cannot go on for ever
  hurry_time = 10,
  briefing_time = 15, -- the rules show for this long, or until a key is pressed
  briefing_left = 0,
}

---@param fleets Fleets
function BlitzReferee:init(fleets)
  if math.type(self.players) ~= "integer" or self.players < 2 or self.players > 4 then
    error(("blitz is for 2 to 4 players, not %q"):format(tostring(self.players)))
  end
  BlitzReferee.super.init(self, fleets)
  self.match = Clock.Match.new {
    players = self.players,
    mode = "fischer",
    time = math.floor(self.time * 1000),
    increment = math.floor(self.increment * 1000),
  }
  self.turns = {}
  for player = 1, self.players do
    self.turns[player] = 0
  end
  self.flying = false
  self.briefing_left = self.briefing_time
end

---Ends turns before `tick`, where the ship could still jump to its death.
---@param fleets Fleets
function BlitzReferee:end_interactions(fleets)
  BlitzReferee.super.end_interactions(self, fleets)
  if not self.flying then
    return
  end
  local rocks = fleets:count("asteroid") > 0
  if not self.ship then
    self:end_turn()
  elseif self.match:flagged(self.player, input.now()) then
    self:end_turn("OUT OF TIME")
    sound.play("alarm")
    self.ship:explode(fleets)
    -- A mod may have made it indestructible.
    fleets:remove(self.ship)
  elseif self.met_wave and not rocks then
    self:end_turn("WAVE CLEARED")
    if fleets:remove(self.ship) then
      sound.play("hyperspace", self.ship.position)
      self:grant(self.player)
    end
  else
    self.met_wave = rocks
    self:count_down()
  end
end

---@param dt number
---@param fleets Fleets
function BlitzReferee:tick(dt, fleets)
  if self.briefing_left > 0 then
    local read = input.pressed("start") or input.pressed("fire") or input.pressed("title_click")
    self.briefing_left = read and 0 or self.briefing_left - dt
  else
    BlitzReferee.super.tick(self, dt, fleets)
  end
end

---@param screen Screen
function BlitzReferee:draw(screen)
  if self.briefing_left > 0 then
    self:draw_briefing(screen)
  end
  BlitzReferee.super.draw(self, screen)
  if self.news then
    Hud.centered(screen, ("PLAYER %d: %s"):format(self.player, self.news), 200, 16, Hud.color(self.player))
  end
  for player = 1, self.players do
    self:draw_clock(screen, player)
  end
end

---@param screen Screen
function BlitzReferee:draw_briefing(screen)
  screen:fill_rect(vec(112, 180), vec(800, 420), "#000000d0")
  screen:rect(vec(112, 180), vec(800, 420), Art.dim)
  Hud.centered(screen, "BLITZ", 216, 36, Art.accent)
  local rules = {
    ("%d players take turns, with %g seconds each."):format(self.players, self.time),
    "Your clock runs only while you fly.",
    "A turn ends when you crash or clear the wave,",
    ("and earns you %g more seconds."):format(self.increment),
    ("You are out with no time, no ships, or after %d turns."):format(self.most_turns),
    "When everyone is out, the best score wins.",
  }
  for line, rule in ipairs(rules) do
    Hud.centered(screen, rule, 260 + line * 36, 15, Art.bright)
  end
  local prompt = ("%s TO BEGIN (%d)"):format(key_names("start", { verb = "PRESS" }), math.ceil(self.briefing_left))
  Hud.centered(screen, prompt, 544, 18, Art.accent)
end

---@param screen Screen
---@param player integer
function BlitzReferee:draw_clock(screen, player)
  local at = Hud.corner(player, self.players) + vec(0, 90)
  local running = self.flying and player == self.player
  if running or self:can_fly(player) then
    local hurry = self.match:remaining(player, input.now()) < self.hurry_time * 1000
    local text = self.match:text(player, input.now(), hurry and 1)
    screen:fade(running and 1 or 0.6)
    screen:text(text, at, 18, hurry and Art.danger or Hud.color(player))
    screen:fade()
  else
    screen:text("OUT", at, 18, Art.dim)
  end
end

---Ticks off each of the last seconds.
function BlitzReferee:count_down()
  local second = math.floor(self.match:remaining(self.player, input.now()) / 1000)
  if second < self.hurry_time and second ~= self.last_second then
    sound.play("blip")
  end
  self.last_second = second
end

---@param player integer
---@return boolean
function BlitzReferee:can_fly(player)
  return BlitzReferee.super.can_fly(self, player)
    and self.turns[player] < self.most_turns
    and not self.match:flagged(player, input.now())
end

---@param fleets Fleets
---@param player integer
---@return Ship
function BlitzReferee:launch(fleets, player)
  while self.match.current ~= player do
    self.match:switch(input.now())
  end
  self.match:start(input.now())
  self.turns[player] = self.turns[player] + 1
  self.flying, self.met_wave, self.news = true, false, nil
  return BlitzReferee.super.launch(self, fleets, player)
end

---Pays the increment, and stops every clock until the next ship is in play.
---@param news? string Why, when no wreck explains it.
function BlitzReferee:end_turn(news)
  self.match:end_turn(input.now())
  self.match:pause(input.now())
  self.flying, self.news = false, news
end

return BlitzReferee
