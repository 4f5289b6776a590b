-- A body that can be hurt: the base of allies and enemies.

---@class Fighter: Body
local Fighter = {
  extends = "body",
  max_health = 50,
  flash_time = 0.09,
  shot_speed = 300,
  shot_damage = 10,
  shot_sound = "bolt",
  hurt_sound = "wound",
  hurt_at = -100,
}

---@param fleets Fleets
function Fighter:init(fleets)
  Fighter.super.init(self, fleets)
  self.health = self.health or self.max_health
end

---Every blow goes through here.
---@param fleets Fleets
---@param amount number
---@param _by? Flyer Who dealt it.
---@param _direction? Vec The way that the blow was travelling.
function Fighter:hurt(fleets, amount, _by, _direction)
  if self.health <= 0 or self.unconscious then
    return
  end
  self.health, self.hurt_at = math.max(0, self.health - amount), self.age
  if self.health == 0 then
    self:fall(fleets)
  else
    self:say(self.hurt_sound, 0.9 + 0.2 * math.random())
  end
end

---Called once, when the health runs out.
---@param fleets Fleets
function Fighter:fall(fleets)
  fleets:remove(self)
  self:emit(fleets, "burst", { color = self.color, size = self.radius * 6, life = 0.7, ring = true })
  self:say("shatter", 14 / math.max(7, math.min(28, self.radius)))
  if self.cave then
    self.cave:shake(self.radius / 4)
  end
end

---@param fleets Fleets
---@param angle number
---@return any shot
function Fighter:fire(fleets, angle)
  local velocity = vec.from_angle(angle) * self.shot_speed
  return self:emit(fleets, "shot", { by = self, velocity = velocity, damage = self.shot_damage, color = self.color })
end

---The way to point for a shot to meet a target that holds its course.
---@param target Flyer
---@param lead? number From 0, straight at it, to 1, the default.
---@return Vec
function Fighter:aim_at(target, lead)
  local way = target.position - self.position
  return way + target.velocity * (way:length() / self.shot_speed * (lead or 1))
end

---Its colour, or white just after a blow.
---@return Color
function Fighter:tint()
  return self.age - self.hurt_at < self.flash_time and "white" or self.color
end

return Fighter
