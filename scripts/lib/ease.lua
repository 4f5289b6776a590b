-- Blending and limiting numbers, and easing curves. A curve takes a share from 0 to 1, and gives 0 at 0 and 1 at 1.

---@alias Curve fun(share: number): number

---@class Ease
---@field [string] Curve Such as `out_quad`: each family below as `in_`, `out_` and `in_out_`.
local Ease = {}

---The number or vector that lies `share` of the way from `from` to `to`. The share is not limited.
---@generic T: number|Vec
---@param from T
---@param to T
---@param share number
---@return T
function Ease.lerp(from, to, share)
  return from + (to - from) * share
end

---@param value number
---@param low number
---@param high number
---@return number
function Ease.clamp(value, low, high)
  return math.max(low, math.min(high, value))
end

---Moves a number towards a goal by at most `step`, and never past it.
---@param value number
---@param goal number
---@param step number
---@return number
function Ease.approach(value, goal, step)
  return Ease.clamp(goal, value - step, value + step)
end

-- Each family's curve that starts slowly. The other two are made from it.
---@type table<string, Curve>
local FAMILIES = {
  quad = function(share)
    return share * share
  end,
  cubic = function(share)
    return share * share * share
  end,
  sine = function(share)
    return 1 - math.cos(share * math.pi / 2)
  end,
  expo = function(share)
    return (1024 ^ share - 1) / 1023
  end,
  back = function(share)
    return share * share * (2.7 * share - 1.7)
  end,
  elastic = function(share)
    return (1024 ^ share - 1) / 1023 * math.cos((1 - share) * 6.5 * math.pi)
  end,
  bounce = function(share)
    return share * share * math.abs(math.cos((1 - share) * 3.5 * math.pi))
  end,
}

---The curves by name, without the functions above.
---@type table<string, Curve>
local curves = {}

---Adds a curve that is exact at both ends, and stays there for a share outside them.
---@param name string
---@param curve Curve
local function define(name, curve)
  curves[name] = function(share)
    return share <= 0 and 0 or share >= 1 and 1 or curve(share)
  end
  Ease[name] = curves[name]
end

define("linear", function(share)
  return share
end)
for family, curve in pairs(FAMILIES) do
  define("in_" .. family, curve)
  define("out_" .. family, function(share)
    return 1 - curve(1 - share)
  end)
  define("in_out_" .. family, function(share)
    return share < 0.5 and curve(2 * share) / 2 or 1 - curve(2 - 2 * share) / 2
  end)
end

---@param name any
---@return Curve? curve Nil when no curve has that name.
function Ease.curve(name)
  return curves[name]
end

return Ease
