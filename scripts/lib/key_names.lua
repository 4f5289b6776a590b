-- Keys as they are shown on screen, whatever the player has bound. With a gamepad or a touch screen, its controls.

---@class KeyNameOptions
---@field most? integer How many of each action's keys to name; 1 by default.
---@field between? string What stands between the first keys and the second; " or " by default.
---@field arrows? boolean Whether the four arrow keys together are called "ARROWS".
---@field letters? boolean False leaves out the keys that type a letter or a digit.
---@field verb? string A word such as "PRESS" to put first, unless the name is "TAP".

local ARROWS = "down/left/right/up"

---@param keys string[]
---@param arrows boolean?
---@return string
local function spell(keys, arrows)
  local text = table.concat(keys, "/"):gsub("_", " "):upper()
  table.sort(keys)
  local sorted, device = table.concat(keys, "/"), input.device()
  if device == "touch" then
    return #keys > 1 and (sorted .. "/"):gsub("stick %a+/", "") == "" and "STICK" or text
  end
  return arrows and sorted == ARROWS and (device == "gamepad" and "STICK" or "ARROWS") or text
end

---@param action string
---@param letters boolean?
---@return string[]
local function keys_of(action, letters)
  local keys = {}
  for _, key in ipairs(input.controls(action)) do
    local types = input.device() == "keyboard" and (#key == 1 or key:find("^num_%d"))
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
  -- A gamepad's and a touch screen's names are too long for more than one.
  for choice = 1, input.device() == "keyboard" and options.most or 1 do
    local keys = {}
    for _, action in ipairs(actions) do
      keys[#keys + 1] = keys_of(action --[[@as string]], options.letters)[choice] or choice == 1 and "no key" or nil
    end
    if #keys == 0 then
      break
    end
    sets[choice] = spell(keys, options.arrows)
  end
  local names = table.concat(sets, options.between or " or ")
  return options.verb and names ~= "TAP" and options.verb .. " " .. names or names
end
