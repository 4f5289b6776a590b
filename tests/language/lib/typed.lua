-- A class has a set of the classes that it counts as, and an `is` of its own, as in batteries.
return function(parent)
  local class = { __super = parent, __is = {} }
  class.__index, class.__is[class] = class, true
  function class:is(other)
    return self.__is[other] == true
  end
  return setmetatable(class, {
    __index = parent,
    __call = function(self)
      return setmetatable({}, self)
    end,
  })
end
