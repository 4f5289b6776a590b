-- Holds the spare cannons, and puts one in play when it sees none. With none left, or once an invader has landed,
-- it ends the game.

local Art = require "lib.art"
local Field = require "lib.field"

---@class CannonMaker: Flyer
local CannonMaker = { spare = 3, makes = "cannon", most_shown = 3, color = Art.friend, layer = 20 }

---The spares are drawn in the colour of the cannon in play.
---@param cannon Cannon
function CannonMaker:interact_with_cannon(cannon)
  self.color = cannon.color
end

---@param ground Ground
function CannonMaker:interact_with_ground(ground)
  self.invaded = ground.invaded
end

---@param _dt number
---@param fleets Fleets
function CannonMaker:tick(_dt, fleets)
  if self.invaded then
    self.spare = 0
    for _, cannon in ipairs(fleets:all("cannon")) do
      cannon:explode(fleets)
    end
  end
  if fleets:count("cannon") + fleets:count("wreck") + fleets:count("bomb") > 0 then
    return
  elseif self.spare > 0 then
    self.spare = self.spare - 1
    fleets:add(self.makes)
  else
    fleets:remove(self)
    fleets:add("game_over", { invaded = self.invaded })
  end
end

---@param screen Screen
function CannonMaker:draw(screen)
  screen:camera()
  screen:text("SPARE", vec(Field.left_panel, 230), 13, Art.dim, "center")
  local shown = math.min(self.spare, self.most_shown)
  for place = 1, shown do
    screen:sprite(Art.cannon, vec(Field.left_panel + (place - (shown + 1) / 2) * 48, 270), Field.dot, self.color)
  end
end

---@param count? integer One by default.
function CannonMaker:grant(count)
  self.spare = self.spare + (count or 1)
end

return CannonMaker
