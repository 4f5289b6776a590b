-- What ties a ship to one player.

local Pilot = {}

---The `pilot_actions` of a ship that only this player flies.
---@param player integer
---@return table<string, string>
function Pilot.actions(player)
  local actions = {}
  for _, role in ipairs { "left", "right", "thrust", "fire", "hyperspace" } do
    actions[role] = player .. ":" .. role
  end
  return actions
end

---The players who are here, as a set.
---@return table<integer, true>
function Pilot.here()
  local here = {}
  for _, player in ipairs(input.players()) do
    here[player] = true
  end
  return here
end

return Pilot
