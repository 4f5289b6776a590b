-- Plays through the keys: chases the nearest queen, and pulses when angry boids are close.
local bot = {}

function bot.fly(t)
  local ship = t.fleets:first("ship")
  if not ship then
    return
  end
  local aim
  for _, queen in ipairs(t:all("queen")) do
    local offset = space.offset(ship.position, queen.position)
    offset = offset + queen.velocity * offset:length() / 720
    aim = (not aim or offset:length() < aim:length()) and offset or aim
  end
  local turn = aim and (aim:angle() - ship.angle + math.pi) % (2 * math.pi) - math.pi or 0
  t:hold("left", turn < -0.06)
  t:hold("right", turn > 0.06)
  t:hold("thrust", aim ~= nil and aim:length() > 260 and math.abs(turn) < 0.6)
  t:hold("fire", aim ~= nil and math.abs(turn) < 0.4)
  if ship.hurt > 0 then
    t:press("pulse")
  end
end

return bot
