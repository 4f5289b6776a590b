-- The way down. It is open while the ship has every crystal.
local art = require "lib.art"

---@class Exit: Body
local Exit = {
  extends = "body",
  layer = -5,
  within = { ship = 0 },
  radius = 30,
  color = art.colors.exit,
  paint_reach = 200,
  missing = 0,
  spin = 0,
}

function Exit:begin_interactions()
  self.missing, self.visitor = 0, nil
end

---@param crystal Crystal
function Exit:interact_with_crystal(crystal)
  if not (crystal.holder and crystal.holder:is("ship")) then
    self.missing = self.missing + 1
  end
end

---@param ship CavernShip
function Exit:interact_with_ship(ship)
  self.visitor = ship
end

---@param dt number
function Exit:tick(dt)
  if self.missing == 0 and not self.open then
    sound.play("open")
  end
  self.open = self.missing == 0
  self.spin = self.spin + dt * (self.open and 2.4 or 0.2)
  if self.open and self.visitor and not self.visitor.exit then
    self.visitor:leave(self)
    sound.play("descend")
  end
end

---@param screen Screen
function Exit:paint(screen)
  screen:light(self.position, self.open and self.paint_reach or 70, self.color)
  art.exit(screen, self.position, self.radius, self.spin, self.open)
  if not self.open then
    screen:text(self.missing, self.position + vec(0, -7), 14, art.colors.crystal, "center")
  end
end

return Exit
