-- The library keeps a weak set of its classes, and refuses any other table, as in 30log.
local classes = setmetatable({}, { __mode = "k" })

local function new(class)
  assert(classes[class], "not a class")
  return setmetatable({}, class)
end

return function(parent)
  local class = { super = parent }
  class.__index, classes[class] = class, true
  return setmetatable(class, { __index = parent, __call = new })
end
