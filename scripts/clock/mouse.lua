-- Works the set-up screen with the mouse, and frames what a click would act on.
local KeyRepeat = require "lib.key_repeat"
local choices = require "lib.choices"
local layout = require "lib.layout"
local look = require "lib.look"

---@class MouseTarget
---@field box ClockBox
---@field preset? integer
---@field player? integer
---@field row? integer
---@field step? integer
---@field starts? boolean

---@class SetupMouse: Flyer
---@field setup Setup
---@field target MouseTarget?
---@field repeating KeyRepeat
local Mouse = { layer = 2 }

function Mouse:init()
  self.repeating = KeyRepeat.new()
end

---@param dt number
---@param fleets Fleets
function Mouse:tick(dt, fleets)
  local setup, target = self.setup, self:find_target()
  local clicked, repeated = input.pressed("club_click"), self.repeating:tick(dt, "club_click", "club_click") ~= 0
  local rolled = (input.pressed("club_more") and 1 or 0) - (input.pressed("club_less") and 1 or 0)
  self.target = target
  if not target then
    return
  elseif target.row and (rolled ~= 0 or target.step and repeated) then
    setup:focus(target.row)
    setup:step(setup:rows()[target.row], rolled == 0 and target.step or rolled)
  elseif not clicked then
    return
  elseif target.starts then
    setup:start(fleets)
  elseif target.preset then
    setup:focus(1)
    setup:set("preset", target.preset)
  elseif target.player then
    setup:focus(#setup:rows())
    setup.naming = target.player
  else
    setup:focus(target.row)
  end
  sound.play("click", nil, 0.5)
end

---@param screen Screen
function Mouse:draw(screen)
  if self.target then
    screen:rect(self.target.box.corner, self.target.box.size, look.faint)
  end
end

---@return MouseTarget?
function Mouse:find_target()
  local setup = self.setup
  ---@type MouseTarget[]
  local targets = { { box = layout.start(setup), starts = true } }
  for preset = 1, #choices.presets + 1 do
    table.insert(targets, { box = layout.card(setup, preset), preset = preset })
  end
  for player = 1, setup.chosen.players do
    table.insert(targets, { box = layout.name(setup, player), player = player })
  end
  for row = 2, #setup:rows() do
    local box = layout.row(setup, row)
    table.insert(targets, { box = layout.arrow(box, -1), row = row, step = -1 })
    table.insert(targets, { box = layout.arrow(box, 1), row = row, step = 1 })
    table.insert(targets, { box = box, row = row })
  end
  for _, target in ipairs(targets) do
    if layout.pointed(target.box) then
      return target
    end
  end
end

return Mouse
