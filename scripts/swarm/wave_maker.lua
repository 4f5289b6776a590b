-- When the last queen falls, offers an upgrade. Then it mends the ship and sends more queens, tougher and quicker to
-- scream.
local palette = require "lib.palette"
local upgrades = require "lib.upgrades"

---@class SwarmWaveMaker: Flyer
---@field wave integer
---@field lull number The seconds since it last saw a queen or an upgrade.
---@field offering boolean Whether upgrades are on offer.
---@field queens integer
---@field newcomer Queen? The latest kind of queen to appear.
local WaveMaker = {
  layer = 1.6, -- Its banners cover the flock, but never the ship.
  lull_seconds = 3,
  first_queens = 2,
  most_queens = 6,
  -- How far from the middle of the far side they appear.
  spread = 170,
  repair = 25,
  offers = 3,
  offer_gap = 320,
  hint_seconds = 6,
  -- The seconds from one queen's scream to the next one's, and what each wave multiplies that by.
  scream_gap = 6,
  haste = 0.9,
  -- What each wave adds to a queen's own numbers.
  more_health = 1,
  more_reach = 12,
  more_speed = 4,
  more_points = 250,
  more_sting = 0.4, -- What each wave after the first adds to a sting, so that upgrades cannot make the ship safe.
  -- A wave takes its queens from this list in turn, so each of the first waves brings a new kind.
  wild_queens = { "queen", "wild_serpent", "wild_halo", "wild_warden" },
}

function WaveMaker:init()
  self.wave, self.lull, self.queens = self.wave or 0, self.lull_seconds / 2, 0
end

---@param dt number
---@param fleets Fleets
function WaveMaker:tick(dt, fleets)
  local queens = fleets:count("queen")
  local cleared = self.queens > 0 and queens == 0
  self.ship, self.queens = fleets:first("ship"), queens
  self.offering = cleared or fleets:count("upgrade") > 0
  self.lull = queens == 0 and not self.offering and self.lull + dt or 0
  if self.ship and cleared then
    self:offer_upgrades(fleets)
  elseif self.ship and self.lull >= self.lull_seconds then
    self:send(fleets, self.ship)
  end
end

---@param screen Screen
function WaveMaker:draw(screen)
  if not self.ship then
    return
  end
  local middle = space.width / 2
  if self.offering then
    screen:fill_rect(vec(middle - 290, 96), vec(580, 104), palette.panel)
    screen:text(("WAVE %d CLEARED"):format(self.wave), vec(middle, 114), 36, palette.text, "center")
    screen:text("fly into one upgrade", vec(middle, 168), 15, palette.nerve, "center")
  elseif self.queens == 0 then
    screen:fill_rect(vec(middle - 290, 96), vec(580, 130), palette.panel)
    screen:text("WAVE " .. self.wave + 1, vec(middle, 114), 36, palette.text, "center")
    screen:text("shoot the queens", vec(middle, 168), 15, palette.queen, "center")
    screen:text("hit them from close by to multiply your score", vec(middle, 196), 13, palette.nerve, "center")
  else
    screen:text(("WAVE %d   QUEENS %d"):format(self.wave, self.queens), vec(middle, 18), 14, palette.text, "center")
    self:introduce(screen)
  end
end

---@param screen Screen
function WaveMaker:introduce(screen)
  local queen = self.newcomer
  if queen and queen.hint and queen.age < self.hint_seconds and queen.wounds < queen.health then
    local width, at = screen:text_width(queen.hint, 15) + 40, vec(space.width / 2, space.height - 50)
    screen:fade(math.min(1, self.hint_seconds - queen.age))
    screen:fill_rect(at - vec(width / 2, 12), vec(width, 42), palette.panel)
    screen:text(queen.hint, at, 15, queen.color, "center")
  end
end

---Lays a few different upgrades in a row across the middle.
---@param fleets Fleets
function WaveMaker:offer_upgrades(fleets)
  local choices, count = {}, math.min(self.offers, #upgrades)
  for choice = 1, #upgrades do
    table.insert(choices, math.random(choice), choice)
  end
  for place = 1, count do
    local position = vec(space.width / 2 + (place - (count + 1) / 2) * self.offer_gap, space.height / 2)
    fleets:add("upgrade", { choice = choices[place], position = position })
  end
end

---@param fleets Fleets
---@param ship SwarmShip
function WaveMaker:send(fleets, ship)
  local harder = self.wave
  self.wave, self.lull = self.wave + 1, 0
  local count = math.min(self.most_queens, self.first_queens + harder)
  local gap = self.scream_gap * math.pow(self.haste, harder)
  local far_side = ship.position + vec(space.width, space.height) / 2
  for index = 1, count do
    local position = space.wrap(far_side + vec.from_angle((index + 0.25) / count * 2 * math.pi) * self.spread)
    local queen = fleets:add(self.wild_queens[(index - 1) % #self.wild_queens + 1], { position = position })
    if index == self.first_queens + harder and index <= #self.wild_queens then
      self.newcomer = queen
    end
    queen.health = queen.health + harder * self.more_health
    queen.scream_reach = queen.scream_reach + harder * self.more_reach
    queen.speed = queen.speed + harder * self.more_speed
    queen.points = queen.points + harder * self.more_points
    -- They take turns, so that the player meets one charge at a time.
    queen.scream_every, queen.until_scream = gap * count, gap * index - gap / 4
  end
  ship.sting = ship.sting + (harder > 0 and self.more_sting or 0)
  ship.shield = math.min(ship.max_shield, ship.shield + self.repair)
  sound.play("wave")
end

return WaveMaker
