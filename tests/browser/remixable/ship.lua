-- Fills the view with its colour, counts its shots in the store, and prints what it hears.

local Art = require "lib.art"

local Ship = {
  color = "#10c020",
}

function Ship:init()
  print("shots " .. (store.get("shots") or 0) .. ", " .. Art.motto)
end

function Ship:tick()
  if input.typed() ~= "" then
    print("typed " .. input.typed())
  end
  if input.pressed("fire") then
    store.set("shots", (store.get("shots") or 0) + 1)
    print("fired " .. store.get("shots"))
  end
end

function Ship:draw(screen)
  screen:fill_rect(vec(0, 0), vec(400, 300), self.color)
end

return Ship
