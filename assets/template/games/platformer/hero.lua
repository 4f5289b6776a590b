-- You. Change a number, and save while the game runs.
local Hero = { extends = "actor", tag = "idle", hitbox = space.box(8, 14), layer = 1 } ---@class MyHero: MyActor
local SPEED, JUMP, GRAVITY, FASTEST_FALL = 100, 290, 850, 320
local GRACE = 0.1 -- A jump works this long after leaving a ledge (coyote time), and this long before landing.

function Hero:init()
  Hero.super.init(self)
  self.velocity, self.home, self.eye_level = vec(0, 0), self.position, self.position.y
  self.stood_at, self.pressed_at = -1, -1
end

function Hero:move(dt, fleets)
  if self.tag == "hurt" then
    self.position, self.velocity = self.home, vec(0, 0)
  end
  self.pressed_at = input.pressed("jump") and self.time or self.pressed_at
  if self.time - self.pressed_at < GRACE and self.time - self.stood_at < GRACE then
    self:jump()
  end
  local velocity, wanted = self.velocity, input.value("right") - input.value("left")
  local weight = velocity.y < 0 and not input.down("jump") and 3 or 1 -- Letting go makes a jump lower.
  velocity.x = velocity.x + (wanted * SPEED - velocity.x) / 4
  velocity.y = math.min(velocity.y + GRAVITY * weight * dt, FASTEST_FALL)
  local rules = { platforms = fleets:all("lift"), edges = true, one_way = input.down("down") and {} or nil }
  local met = self.map:move(self, velocity * dt, rules)
  velocity.y = (met.floor or met.ceiling) and 0 or velocity.y
  self.stood_at = met.floor and self.time or self.stood_at
  self.facing = wanted < 0 and -1 or wanted > 0 and 1 or self.facing
  self.tag = met.floor and (wanted == 0 and "idle" or "run") or velocity.y < 0 and "jump" or "fall"
  if met.crushed or select(2, self.map:get(self.position)) == "spikes" then
    self:hurt(fleets)
  end
  self.eye_level = self.eye_level + (self.position.y - self.eye_level) / 20 -- The view does not bob with each jump.
  self.map:follow(vec(self.position.x, self.eye_level))
end

function Hero:jump()
  self.velocity.y, self.stood_at, self.pressed_at = -JUMP, -1, -1
  sound.play("jump", self.position)
end

function Hero:hurt(fleets)
  self.tag = "hurt"
  sound.play("hit", self.position)
  fleets:pause(0.5)
end

return Hero
