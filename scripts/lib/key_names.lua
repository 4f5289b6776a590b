-- Keys as they are shown on screen, whatever the player has bound.

---The first key of each action, such as "LEFT/RIGHT".
---@param ... string
---@return string
return function(...)
  local names = {}
  for index, action in ipairs { ... } do
    names[index] = (input.keys(action)[1] or "no key"):gsub("_", " "):upper()
  end
  return table.concat(names, "/")
end
