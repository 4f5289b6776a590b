-- Screen shake: an offset for the camera that a blow starts and that dies away.
-- It takes no random numbers, so shaking more or less does not change the game.
local expect = require "lib.expect"

---@class Shake
---@field pixels number How far it swings now.
---@field age number
local Shake = {
  half_life = 0.09,
  most = 24, -- pixels, however many blows land at once
  least = 0.25, -- below this it stops, so that a still picture is sharp
}
Shake.__index = Shake

---@param options? { half_life: number?, most: number? }
---@return Shake
function Shake.new(options)
  options = options or {}
  expect.fields("Shake.new: options", options, "half_life, most")
  expect.amount("Shake.new: half_life", options.half_life or 0)
  expect.amount("Shake.new: most", options.most or 0)
  return setmetatable({ pixels = 0, age = 0, half_life = options.half_life, most = options.most }, Shake)
end

---Starts a swing of this size. It adds little to one that is already larger.
---@param pixels number
function Shake:add(pixels)
  expect.amount("shake:add: pixels", pixels)
  self.pixels = math.min(self.most, math.sqrt(self.pixels ^ 2 + pixels ^ 2))
end

---@param dt number
function Shake:tick(dt)
  self.age = self.age + dt
  local left = self.half_life > 0 and self.pixels * 0.5 ^ (dt / self.half_life) or 0
  self.pixels = left < self.least and 0 or left
end

---What to add to the camera's position. Neither part is ever more than `pixels`.
---@return Vec
function Shake:offset()
  -- The two rates have no common beat, so the path does not repeat.
  return vec(math.sin(self.age * 97), math.cos(self.age * 127)) * self.pixels
end

return Shake
