-- Ways round the walls. Everyone bound for one cell shares a flood, which goes only as far as it has been asked.
local Flooder = require("lib.dungeon").Flooder

---@class Field
---@field steps table<Cell, integer>
---@field onward table<Cell, Cell> The next cell towards the goal.
---@field flood (fun(): Cell?, integer, Cell?)?

---@class Routes
---@field layout Layout
---@field recent table<Cell, Field>
---@field older table<Cell, Field>
---@field count integer
local Routes = { kept = 16 }
Routes.__index = Routes

---@param layout Layout
---@return Routes
function Routes.new(layout)
  return setmetatable({ layout = layout, recent = {}, older = {}, count = 0 }, Routes)
end

---The flood from `goal`, run until it has reached `from` or can go no further.
---@param from Cell
---@param goal Cell
---@return Field
function Routes:field(from, goal)
  local field = self.recent[goal]
  if not field then
    field = self.older[goal]
      or { steps = {}, onward = {}, flood = Flooder.new(self.layout, goal):in_any_room():flood() }
    -- Two generations: a field that nobody asks for during a whole one is dropped.
    if self.count >= self.kept then
      self.recent, self.older, self.count = {}, self.recent, 0
    end
    self.recent[goal], self.count = field, self.count + 1
  end
  while field.flood and not field.steps[from] do
    local cell, distance, source = field.flood()
    if cell then
      field.steps[cell], field.onward[cell] = distance, source
    else
      field.flood = nil
    end
  end
  return field
end

return Routes
