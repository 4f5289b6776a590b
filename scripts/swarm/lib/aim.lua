-- Where the player points the gun: with the right stick, with the mouse, or else along the ship's nose.

---@class Aim
---@field angle number? Nil means along the nose.
---@field pointer Vec? Where the mouse is, while it aims.
---@field firing boolean Whether the stick or the mouse's button asks for shots.
---@field last_seen Vec?
---@field still number The seconds since the mouse was last used.
local Aim = {
  least_tilt = 0.3,
  -- A mouse that has been left alone for this long stops aiming, so that a knock does not spoil a game on the keys.
  patience = 4,
}
Aim.__index = Aim

---@return Aim
function Aim.new()
  return setmetatable({ firing = false, last_seen = input.pointer(), still = Aim.patience }, Aim)
end

---Reads this cycle's input.
---@param dt number
---@param from Vec Where the gun is.
function Aim:tick(dt, from)
  local stick = input.stick("wild_aim_left", "wild_aim_right", "wild_aim_up", "wild_aim_down")
  local pointer, clicking = input.pointer(), input.down("wild_fire")
  local tilted = stick:length() >= self.least_tilt
  if tilted then
    self.still = self.patience
  elseif clicking or pointer ~= self.last_seen then
    self.still = 0
  else
    self.still = self.still + dt
  end
  self.last_seen, self.firing = pointer, tilted or clicking
  self.pointer = self.still < self.patience and pointer or nil
  self.angle = tilted and stick:angle() or self.pointer and (self.pointer - from):angle() or nil
end

return Aim
