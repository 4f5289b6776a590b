-- A rock that takes several hits. The bosses extend it.

local Sizes = require "lib.sizes"

---@class DeluxeIron: Asteroid
local Iron = {
  extends = "asteroid",
  hits = { large = 3, medium = 2, small = 1 },
  points = { large = 60, medium = 100, small = 150 },
  speed = { large = 40, medium = 65, small = 100 },
  knock = 0.04, -- the share of a missile's velocity that it takes
  flash_time = 0.08,
  color = "#6fa8ff",
}

---@param fleets Fleets
function Iron:init(fleets)
  Iron.super.init(self, fleets)
  self.hits_left, self.flash_left = self.hits_left or Sizes.pick(self, "hits"), 0
end

---@param dt number
---@param fleets Fleets
function Iron:tick(dt, fleets)
  Iron.super.tick(self, dt, fleets)
  self.flash_left = math.max(0, self.flash_left - dt)
end

---@param screen Screen
function Iron:draw(screen)
  Iron.super.draw(self, screen)
  -- One inner outline for each hit that it can still shrug off.
  local outline, color = self.outlines[self.outline] or self.outlines[1], self.flash_left > 0 and "white" or self.color
  for plate = 1, self.hits_left - 1 do
    screen:shape(outline, self.position, self.angle, (self.radius - 5 * plate) / 10, color)
  end
end

---A missile only dents it, until the last. Anything else breaks it at once.
---@param fleets Fleets
---@param cause? Flyer
function Iron:explode(fleets, cause)
  if cause and cause:is("missile") and self.hits_left > 1 then
    self.hits_left, self.flash_left = self.hits_left - 1, self.flash_time
    self.velocity = self.velocity + cause.velocity * self.knock
    sound.play("deluxe_clang", self.position)
    fleets:add("deluxe_sparks", { position = cause.position, angle = cause.velocity:angle() + math.pi })
  else
    Iron.super.explode(self, fleets, cause)
  end
end

return Iron
