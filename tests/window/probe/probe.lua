-- Lets a test see into the game: it prints what it hears, and draws a square whose place and size are known.

local Probe = {
  resident = true,
  layer = 1000,
  corner = vec(880, 24),
  size = vec(120, 120),
  report_every = 6,
  actions = { "left", "thrust", "fire", "start" },
}

function Probe:init()
  self.age = 0
  self.coin_time = input.now()
end

---@param fleets Fleets
function Probe:tick(_, fleets)
  self.age = self.age + 1
  local held = {}
  for _, action in ipairs(self.actions) do
    if input.pressed(action) then
      print("pressed " .. action)
    end
    held[#held + 1] = input.down(action) and action or nil
  end
  if input.typed() ~= "" then
    print("typed " .. input.typed())
  end
  if self.age % self.report_every == 0 then
    local best = (store.get("high_scores") or {})[1] or { name = "", score = 0 }
    local report = "state age=%d now=%d coin=%d held=%s playing=%d over=%d rewound=%s best=%s:%d"
    local playing, over = fleets:count("ship_maker"), fleets:count("game_over")
    local now, keys, rewound = input.now(), table.concat(held, ","), store.rewound()
    print(report:format(self.age, now, self.coin_time, keys, playing, over, rewound, best.name, best.score))
  end
end

---@param screen Screen
function Probe:draw(screen)
  screen:fill_rect(self.corner, self.size, "#00ff00")
end

return Probe
