-- A class is an empty front, whose methods are declared into a dictionary and found by a function, as in middleclass.
local function declare(class, name, member)
  class.dictionary[name] = member
end

local function new(class)
  return setmetatable({}, class.dictionary)
end

return function(parent)
  local dictionary, static = {}, {}
  dictionary.__index = dictionary
  setmetatable(dictionary, parent and parent.dictionary)
  setmetatable(static, {
    __index = function(_, name)
      return dictionary[name]
    end,
  })
  local class = { super = parent, static = static, dictionary = dictionary }
  return setmetatable(class, { __index = static, __newindex = declare, __call = new })
end
