-- A class starts as a copy of its parent, and always has an `init`, as in hump.class.
return function(parent)
  local class = {}
  for name, member in pairs(parent or {}) do
    class[name] = member
  end
  class.__index, class.init = class, class.init or function() end
  return setmetatable(class, {
    __call = function()
      return setmetatable({}, class)
    end,
  })
end
