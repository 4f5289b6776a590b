-- Only closures know where a class's methods are, and asking for one that is missing is an error.
local function find(methods, parent, name)
  local found = methods[name] or parent and parent[name]
  assert(found ~= nil or name:find "^%l", "no such member")
  return found
end

return function(parent)
  local methods = {}
  local function index(_, name)
    return find(methods, parent, name)
  end
  local objects = { __index = index }
  local function new()
    return setmetatable({}, objects)
  end
  return setmetatable({}, { __index = index, __newindex = methods, __call = new })
end
