-- Makes what `Kind.super` is: the parent, but with every handler.

---@type fun(name: any): boolean
local is_handler = ...

local function nothing() end

---@param parent table?
---@return table
return function(parent)
  return setmetatable({}, {
    __index = function(_, name)
      local inherited = parent and parent[name]
      if not inherited and is_handler(name) then
        return nothing
      end
      return inherited
    end,
  })
end
