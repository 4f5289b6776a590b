-- 500 boxes that run and jump among walls, one-way floors and slopes, with no lifts or with four.
local function seed(fleets, lifts)
  local platforms = lifts > 0 and {} or nil
  for number = 1, lifts do
    table.insert(platforms, fleets:add("lift", { position = vec(number * 300, 400) }))
  end
  local rules = { solid = "#", one_way = "-", slope_up = "/", slope_down = "\\", platforms = platforms }
  for _ = 1, 500 do
    fleets:add("box", { rules = rules })
  end
end

return {
  start = "plain",
  coins = {
    plain = function(fleets)
      seed(fleets, 0)
    end,
    lifts = function(fleets)
      seed(fleets, 4)
    end,
  },
}
