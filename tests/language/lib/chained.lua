-- Each class is the metatable of its subclasses and of its objects, as in classic.
local Object = {}
Object.__index = Object

function Object.__call(class)
  return setmetatable({}, class)
end

return function(parent)
  parent = parent or Object
  local class = { super = parent, __call = parent.__call }
  class.__index = class
  return setmetatable(class, parent)
end
