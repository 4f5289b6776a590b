-- The keys now bound to actions, as the screen shows them.
local keys = { flying = { "up", "left", "down", "right" } }

---@param key string
---@return string
local function spelt(key)
  return (key:upper():gsub("_", " "))
end

---The action's first key, such as "SPACE".
---@param action string
---@return string
function keys.first(action)
  return spelt(input.keys(action)[1] or "(no key)")
end

---Up to two of the action's keys, such as "SPACE or J".
---@param action string
---@return string
function keys.both(action)
  local second = input.keys(action)[2]
  return keys.first(action) .. (second and " or " .. spelt(second) or "")
end

---The four flying keys together, such as "ARROWS or W A S D".
---@return string
function keys.flight()
  local sets = {}
  for choice = 1, 2 do
    local names = {}
    for _, action in ipairs(keys.flying) do
      names[#names + 1] = input.keys(action)[choice]
    end
    local set = table.concat(names, " ")
    if set ~= "" then
      sets[#sets + 1] = set == table.concat(keys.flying, " ") and "ARROWS" or spelt(set)
    end
  end
  return table.concat(sets, " or ")
end

return keys
