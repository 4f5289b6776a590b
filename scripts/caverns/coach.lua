-- A line of advice at the foot of the screen, when it applies. Each is given once a cavern.
local art = require "lib.art"
local key_names = require "lib.key_names"

---@class Coach: Flyer
local Coach = { layer = 22, shown_for = 5, at_least = 2.5, look_every = 0.25, age = 0, said_at = -100, look_at = 0 }

---@param fleets Fleets
---@param kind string
---@return boolean
local function someone_hunts(fleets, kind)
  for _, guard in ipairs(fleets:all("guard")) do
    if guard.target and guard.target:is(kind) then
      return true
    end
  end
  return false
end

-- Most urgent first. `advise` returns the text, or nothing; `deepest` is the last depth that needs telling.
Coach.lessons = {
  {
    name = "gift",
    color = art.colors.crystal,
    advise = function(fleets)
      return fleets:count("deep_gift") > 0 and "Fly into one upgrade. The cave sleeps while you choose."
    end,
  },
  {
    name = "call",
    deepest = 3,
    color = art.colors.danger,
    advise = function(fleets)
      for _, alarm in ipairs(fleets:all("deep_alarm")) do
        if not alarm.crier then
          return "The crystal called its guards. Fell them first, or flare."
        end
      end
    end,
  },
  {
    name = "stolen",
    color = art.colors.thief,
    advise = function(fleets)
      for _, thief in ipairs(fleets:all("thief")) do
        if thief.cargo[1] then
          return "A thief has a crystal. Shoot it, or raid its den."
        end
      end
    end,
  },
  {
    name = "open",
    color = art.colors.exit,
    advise = function(fleets)
      local exit = fleets:first("exit")
      return exit and exit.open and "The exit is open. Follow the needle."
    end,
  },
  {
    name = "down",
    color = art.colors.danger,
    advise = function(fleets)
      local drone = fleets:first("drone")
      return drone and drone.unconscious and "Your drone is down. Keep moving until it wakes."
    end,
  },
  {
    name = "hunted",
    deepest = 2,
    color = art.colors.danger,
    advise = function(fleets)
      return someone_hunts(fleets, "ship")
        and ("It is after you. Hold fire, or flare with %s."):format(key_names("flare"))
    end,
  },
  {
    name = "lured",
    deepest = 1,
    color = art.colors.drone,
    advise = function(fleets)
      return someone_hunts(fleets, "drone")
        and ("It is after the drone. Shoot its back with %s for double damage."):format(key_names("fire"))
    end,
  },
  {
    name = "welcome",
    deepest = 1,
    color = art.colors.text,
    advise = function()
      local flying = key_names("up", "left", "down", "right", { most = 2, arrows = true })
      return ("Fly with %s. The needle points to a crystal."):format(flying)
    end,
  },
}

function Coach:init()
  self.given = {}
end

---@param dt number
---@param fleets Fleets
function Coach:tick(dt, fleets)
  self.age = self.age + dt
  local expedition, plates = fleets:first("expedition"), fleets:first("deep_plates")
  -- The guardian's plates take its place on the screen.
  if not expedition or expedition.over or fleets:count("ship") == 0 or plates and plates.guardian then
    self.text = nil
  elseif self.age >= math.max(self.look_at, self.said_at + self.at_least) then
    self.look_at = self.age + self.look_every
    self:choose(fleets, expedition.depth)
  end
end

---@param screen Screen
function Coach:draw(screen)
  local left = self.said_at + self.shown_for - self.age
  if self.text and left > 0 and not input.down("map") then
    local width, at = screen:text_width(self.text, 13) + 32, vec(space.width / 2, space.height - 46)
    screen:fade(math.min(1, left * 2))
    screen:fill_rect(at - vec(width / 2, 12), vec(width, 38), art.colors.panel)
    screen:text(self.text, at, 13, self.color, "center")
  end
end

---@param fleets Fleets
---@param depth integer
function Coach:choose(fleets, depth)
  for _, lesson in ipairs(self.lessons) do
    local text = not self.given[lesson.name] and depth <= (lesson.deepest or depth) and lesson.advise(fleets)
    if text then
      self.given[lesson.name], self.text, self.color, self.said_at = true, text, lesson.color, self.age
      return
    end
  end
end

return Coach
