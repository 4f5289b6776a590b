-- Tuning that depends on a flyer's `size`.

local Sizes = {}

---Reads a field that is either one value for every size or a table with a value for each.
---@param flyer Flyer
---@param field string
---@return any
function Sizes.pick(flyer, field)
  local choices = flyer[field]
  if type(choices) ~= "table" then
    return choices
  end
  local value = choices[flyer.size]
  if value == nil then
    local known = {}
    for size in pairs(choices) do
      known[#known + 1] = ("%q"):format(size)
    end
    local message = "%s has no %s for size %q; the sizes are %s"
    error(message:format(flyer.kind, field, tostring(flyer.size), table.concat(known, ", ")), 2)
  end
  return value
end

---Takes `radius` from `radii`, unless the flyer or its kind came with one. Call it again after a reload.
---@param flyer Flyer
function Sizes.fit(flyer)
  local radius = Sizes.pick(flyer, "radii")
  if flyer.fitted or not flyer.radius then
    flyer.radius, flyer.fitted = radius, true
  end
end

return Sizes
