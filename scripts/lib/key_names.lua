-- Keys as they are shown on screen, whatever the player has bound.

---@class KeyNameOptions
---@field most? integer How many of each action's keys to name; 1 by default.
---@field between? string What stands between the first keys and the second; " or " by default.
---@field arrows? boolean Whether the four arrow keys together are called "ARROWS".
---@field letters? boolean False leaves out the keys that type a letter or a digit.

local ARROWS = "down/left/right/up"

---@param keys string[]
---@param arrows boolean?
---@return string
local function spell(keys, arrows)
  local text = table.concat(keys, "/"):gsub("_", " "):upper()
  table.sort(keys)
  return arrows and table.concat(keys, "/") == ARROWS and "ARROWS" or text
end

---@param action string
---@param letters boolean?
---@return string[]
local function keys_of(action, letters)
  local keys = {}
  for _, key in ipairs(input.keys(action)) do
    local types = #key == 1 or key:find("^num_%d")
    keys[#keys + 1] = (letters ~= false or not types) and key or nil
  end
  return keys
end

---The first key of each action, such as "LEFT/RIGHT", or with `{ most = 2 }` last, "LEFT/RIGHT or A/D".
---@param ... string|KeyNameOptions
---@return string
return function(...)
  local actions, sets = { ... }, {}
  local options = type(actions[#actions]) == "table" and table.remove(actions) or {}
  for choice = 1, options.most or 1 do
    local keys = {}
    for _, action in ipairs(actions) do
      keys[#keys + 1] = keys_of(action --[[@as string]], options.letters)[choice] or choice == 1 and "no key" or nil
    end
    if #keys == 0 then
      break
    end
    sets[choice] = spell(keys, options.arrows)
  end
  return table.concat(sets, options.between or " or ")
end
