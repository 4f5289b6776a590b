-- Sparks, dust and shock rings. They are only drawn: one flyer holds many, and nothing can meet them.
--
--   self.sparks = Particles.new()
--   self.sparks:burst(at, { count = 12, color = "gold" })
--   self.sparks:tick(dt)
--   self.sparks:draw(screen)

local Ease = require "lib.ease"
local expect = require "lib.expect"

---@class ParticleStyle
---@field count? integer
---@field speed? number The fastest. Each has from a third of this to all of it.
---@field seconds? number The longest life. Each has from half of this to all of it.
---@field angle? number The middle of the spray.
---@field arc? number The width of the spray, a whole circle by default.
---@field velocity? Vec Added to each one's own.
---@field half_life? number Of their speed. `math.huge` never slows them.
---@field gravity? Vec
---@field color? Color|Color[] With a list, they take turns.
---@field figure? "streak"|"dot"|"square"
---@field size? number A dot's radius, or half a square's side.
---@field ring? number The radius that a shock ring grows to. There is none by default.

---@class Particles
---@field live table[]
local Particles = {
  most = 2000, -- in one set; a burst adds only as many as fit
  streak_time = 0.05, -- the seconds of flight that a streak trails behind it
  defaults = {
    count = 12,
    speed = 200,
    seconds = 0.5,
    angle = 0,
    arc = 2 * math.pi,
    velocity = vec(0, 0),
    half_life = 0.25,
    gravity = vec(0, 0),
    color = "white",
    figure = "streak",
    size = 2,
    ring = 0,
  },
}
Particles.__index = Particles

local STYLE_FIELDS = "count, speed, seconds, angle, arc, velocity, half_life, gravity, color, figure, size, ring"
local FIGURES = { streak = true, dot = true, square = true }

---The style with its gaps filled from the defaults.
---@param style table
---@return table
local function complete(style)
  local full = {}
  for field, default in pairs(Particles.defaults) do
    local value = style[field] or default
    local fits = type(value) == type(default) or field == "color" and type(value) == "table" and value[1]
    if not fits then
      expect.that(false, "particles:burst: " .. field, "like " .. expect.describe(default), value, 1)
    end
    full[field] = value
  end
  expect.amount("particles:burst: seconds", full.seconds, 1)
  expect.that(full.half_life > 0, "particles:burst: half_life", "above 0", full.half_life, 1)
  expect.that(FIGURES[full.figure], "particles:burst: figure", '"streak", "dot" or "square"', full.figure, 1)
  return full
end

---@return Particles
function Particles.new()
  return setmetatable({ live = {} }, Particles)
end

---Throws particles from a place.
---@param at Vec
---@param style? ParticleStyle
function Particles:burst(at, style)
  expect.that(type(at) == "table" and at.x and at.y, "particles:burst: at", "a vector", at)
  expect.fields("particles:burst: the style", style or {}, STYLE_FIELDS)
  local full, live = complete(style or {}), self.live
  local colors = type(full.color) == "table" and full.color or { full.color }
  ---@param particle table
  local function add(particle)
    particle.position, particle.age = vec(at.x, at.y), 0
    particle.half_life, particle.gravity = full.half_life, full.gravity
    live[#live + 1] = particle
  end
  if full.ring > 0 and #live < self.most then
    add { figure = "ring", size = full.ring, seconds = full.seconds, color = colors[1], velocity = vec(0, 0) }
  end
  for index = 1, math.min(full.count, self.most - #live) do
    -- Each has its own slice of the arc, so that a few still look like a burst.
    local angle = full.angle + full.arc * ((index - math.random()) / full.count - 0.5)
    add {
      figure = full.figure,
      size = full.size,
      seconds = full.seconds * Ease.lerp(0.5, 1, math.random()),
      color = colors[(index - 1) % #colors + 1],
      velocity = vec.from_angle(angle) * (full.speed * Ease.lerp(1 / 3, 1, math.random())) + full.velocity,
    }
  end
end

---@param dt number
---@return boolean gone Whether none is left.
function Particles:tick(dt)
  local live, kept = self.live, 0
  for index = 1, #live do
    local particle = live[index]
    live[index] = nil
    particle.age = particle.age + dt
    if particle.age < particle.seconds then
      -- There are many of these, so the vectors are changed in place.
      local at, velocity, gravity = particle.position, particle.velocity, particle.gravity
      local drag = 0.5 ^ (dt / particle.half_life)
      velocity.x, velocity.y = velocity.x * drag + gravity.x * dt, velocity.y * drag + gravity.y * dt
      at.x, at.y = at.x + velocity.x * dt, at.y + velocity.y * dt
      kept = kept + 1
      live[kept] = particle
    end
  end
  return kept == 0
end

---Draws them fading with age, and leaves `screen:fade` at 1.
---@param screen Screen
function Particles:draw(screen)
  for _, particle in ipairs(self.live) do
    local at, figure, size, color = particle.position, particle.figure, particle.size, particle.color
    local age = particle.age > 0 and particle.age / particle.seconds or 0
    screen:fade(figure == "ring" and (1 - age) ^ 2 or 1 - age * age)
    if figure == "streak" then
      screen:line(at, at - particle.velocity * math.min(particle.age, self.streak_time), color)
    elseif figure == "dot" then
      screen:fill_circle(at, size, color)
    elseif figure == "square" then
      screen:fill_rect(vec(at.x - size, at.y - size), vec(2 * size, 2 * size), color)
    else
      screen:circle(at, size * Ease.out_cubic(age), color)
    end
  end
  screen:fade()
end

---@return integer
function Particles:count()
  return #self.live
end

---Makes a kind of `fields`: a flyer that bursts once at its `position`, and leaves when the last particle has gone.
---Its style is read from its fields, so `fleets:add` can change any of it.
---@param fields table
---@return Flyer
function Particles.kind(fields)
  function fields:init()
    local style = {}
    for field in pairs(Particles.defaults) do
      style[field] = self[field]
    end
    self.particles = Particles.new()
    self.particles:burst(self.position or vec(space.width / 2, space.height / 2), style)
  end

  ---@param dt number
  ---@param fleets Fleets
  function fields:tick(dt, fleets)
    if self.particles:tick(dt) then
      fleets:remove(self)
    end
  end

  ---@param screen Screen
  function fields:draw(screen)
    self.particles:draw(screen)
  end

  return fields
end

return Particles
