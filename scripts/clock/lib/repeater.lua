-- Key repeat, for stepping through numbers.
local repeater = { wait = 24, every = 4 }

---1 or -1 when one of the two actions is pressed or repeats, otherwise 0. Call it once a cycle.
---@param held table<string, integer> The cycles for which each action has been down, kept by the caller.
---@param less string
---@param more string
---@return integer
function repeater.step(held, less, more)
  local step = 0
  for index, action in ipairs { less, more } do
    local pressed = input.pressed(action)
    local cycles = input.down(action) and not pressed and (held[action] or 0) + 1 or 0
    held[action] = cycles
    if pressed or cycles >= repeater.wait and cycles % repeater.every == 0 then
      step = step + (index == 1 and -1 or 1)
    end
  end
  return step
end

return repeater
