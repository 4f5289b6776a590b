-- A list to choose from. It holds no callbacks: `tick` returns the name of what was chosen.
--
--   self.menu = Menu.new { "play", { name = "level", choices = { "easy", "hard" } } }
--   if self.menu:tick(dt) == "play" then ... self.menu:value("level") ... end
--   self.menu:draw(screen, at)

local KeyRepeat = require "lib.key_repeat"
local expect = require "lib.expect"

---@class MenuItem
---@field name string
---@field label? string Its name in capitals by default.
---@field choices? any[] Values that `less` and `more` step through.
---@field value? any The choice to start on; the first by default.
---@field hint? string A line below the menu while this item is selected.

---The game's own actions for a menu.
---@class MenuActions
---@field previous? string "up" by default.
---@field next? string "down" by default.
---@field accept? string "start" by default.
---@field less? string "left" by default. Only an item with choices reads this and `more`.
---@field more? string "right" by default.
---@field click? string An action bound to a mouse button. Without one, the menu ignores the mouse.

---@class MenuStyle
---@field size? number The height of the text.
---@field color? Color
---@field accent? Color

---@class Menu
---@field items { name: string, label: string, choices: any[]?, choice: integer?, hint: string?, box: Vec[]? }[]
---@field selected integer
---@field actions MenuActions
---@field pointer? Vec Where the mouse was in the last tick.
---@field moving KeyRepeat
---@field changing KeyRepeat
local Menu = { spacing = 1.9 } -- from one row to the next, in sizes
Menu.__index = Menu

local DEFAULT_ACTIONS = { previous = "up", next = "down", accept = "start", less = "left", more = "right" }

---@param given any
---@param title string What errors call it.
---@return table
local function new_item(given, title)
  given = type(given) == "string" and { name = given } or given
  expect.fields(title, given, "name, label, choices, value, hint", 1)
  local name, choices = given.name, given.choices
  expect.that(type(name) == "string", title .. ": name", "a string", name, 1)
  local item = { name = name, label = given.label or name:upper():gsub("_", " "), choices = choices, hint = given.hint }
  if choices ~= nil then
    expect.that(type(choices) == "table" and #choices > 0, title .. ": choices", "a list of values", choices, 1)
    for index, choice in ipairs(choices) do
      item.choice = item.choice or (given.value == nil or choice == given.value) and index or nil
    end
    expect.that(item.choice, title .. ": value", "one of its choices", given.value, 1)
  end
  return item
end

---@param items (string|MenuItem)[] A string is an item with only a name.
---@param actions? MenuActions
---@return Menu
function Menu.new(items, actions)
  expect.that(type(items) == "table" and items[1], "Menu.new: items", "a list of at least one item", items)
  actions = actions or {}
  expect.fields("Menu.new: actions", actions, "previous, next, accept, less, more, click")
  local menu = {
    items = {},
    selected = 1,
    actions = { click = actions.click },
    moving = KeyRepeat.new(0.4, 0.15),
    changing = KeyRepeat.new(),
  }
  for index, item in ipairs(items) do
    menu.items[index] = new_item(item, "Menu.new: item " .. index)
  end
  for role, action in pairs(DEFAULT_ACTIONS) do
    menu.actions[role] = actions[role] or action
  end
  return setmetatable(menu, Menu)
end

---Reads this cycle's input.
---@param dt number
---@return string? name The item that was accepted in this cycle.
function Menu:tick(dt)
  local actions = self.actions
  local step = self.moving:tick(dt, actions.previous, actions.next)
  self:select((self.selected - 1 + step) % #self.items + 1)
  local clicked = actions.click and self:follow_pointer()
  local item = self.items[self.selected]
  if item.choices then
    self:change(item.name, clicked and 1 or self.changing:tick(dt, actions.less, actions.more))
  end
  if input.consume(actions.accept) or clicked and not item.choices then
    sound.play("blip")
    return item.name
  end
  return nil
end

---Selects the item under the mouse when that moves or clicks.
---@private
---@return boolean clicked
function Menu:follow_pointer()
  local pointer, last = input.pointer(), self.pointer
  self.pointer = pointer
  for index, item in ipairs(self.items) do
    local from, to = unpack(item.box or {})
    if pointer and from and pointer.x >= from.x and pointer.x < to.x and pointer.y >= from.y and pointer.y < to.y then
      local clicked = input.consume(self.actions.click)
      if clicked or last and pointer ~= last then
        self:select(index)
      end
      return clicked
    end
  end
  return false
end

---@private
---@param index integer
function Menu:select(index)
  if index ~= self.selected then
    self.selected = index
    self.changing:stop()
    sound.play("click")
  end
end

---The name of the selected item.
---@return string
function Menu:current()
  return self.items[self.selected].name
end

---Selects the item of that name, if there is one, without a sound.
---@param name string?
function Menu:go_to(name)
  for index, item in ipairs(self.items) do
    self.selected = item.name == name and index or self.selected
  end
end

---@private
---@param name string
---@return table
function Menu:with_choices(name)
  local found
  for _, item in ipairs(self.items) do
    found = found or item.name == name and item.choices and item
  end
  expect.that(found, "the name", "that of a menu item with choices", name, 1)
  return found
end

---Steps an item through its choices, going round at the ends.
---@param name string
---@param step integer
function Menu:change(name, step)
  local item = self:with_choices(name)
  if step ~= 0 then
    item.choice = (item.choice - 1 + step) % #item.choices + 1
    sound.play("click")
  end
end

---The choice that an item is on.
---@param name string
---@return any
function Menu:value(name)
  local item = self:with_choices(name)
  return item.choices[item.choice]
end

---@param screen Screen
---@param at Vec The middle of the top edge.
---@param style? MenuStyle
function Menu:draw(screen, at, style)
  style = style or {}
  local size, color, accent = style.size or 20, style.color or "white", style.accent or "gold"
  for index, item in ipairs(self.items) do
    local top = vec(at.x, at.y + (index - 1) * size * self.spacing)
    local text = item.choices and ("%s < %s >"):format(item.label, item.choices[item.choice]) or item.label
    screen:text(text, top, size, index == self.selected and accent or color, "center")
    local middle, half = top + vec(0, size / 2), vec(screen:text_width(text, size) + size, size * self.spacing) / 2
    item.box = { middle - half, middle + half }
    if index == self.selected then
      screen:text("→", top - vec(half.x, 0), size, accent, "right")
    end
  end
  local hint = self.items[self.selected].hint
  if hint then
    screen:text(hint, vec(at.x, at.y + (#self.items + 0.2) * size * self.spacing), size * 0.65, color, "center")
  end
end

return Menu
