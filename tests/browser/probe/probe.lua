-- Lets a test see into the page: it prints what it hears, counts its shots in the store, and fills the view with green.

local Probe = { actions = { "left", "up", "fire", "turn" } }

local function recurse()
  return (string.gsub("x", "x", recurse))
end

function Probe:init()
  self.age = 0
  print("shots " .. (store.get("shots") or 0))
end

function Probe:tick()
  self.age = self.age + 1
  print("age " .. self.age)
  for _, action in ipairs(self.actions) do
    if input.pressed(action) then
      local pointer = input.pointer() or vec(0, 0)
      print(("pressed %s at %d,%d"):format(action, pointer.x, pointer.y))
    end
  end
  if input.pressed("left") then
    print("next rank " .. require("lib.scores").rank(10) .. " on " .. input.device())
  elseif input.pressed("up") then
    require("lib.scores").add(50, "ADA")
  end
  if input.typed() ~= "" then
    print("typed " .. input.typed())
  end
  if input.pressed("fire") then
    sound.play("shot")
    store.set("shots", (store.get("shots") or 0) + 1)
  end
  -- `flyers check` presses this too, but types nothing.
  if input.pressed("fail") and input.typed() == "x" then
    print("overflowed " .. tostring(not pcall(recurse)))
    while self.age > 0 do
      self.age = self.age + 1
    end
  end
end

function Probe:draw(screen)
  screen:fill_rect(vec(0, 0), vec(400, 300), "#10c020")
end

return Probe
