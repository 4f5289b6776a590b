-- Motes drift and count their touches. They shrink as they multiply, so that each has about one neighbour.

local function scatter(count)
  return function(fleets)
    for _, start in ipairs(require("lib.scatter")(count)) do
      local position, velocity = vec(start.x, start.y), vec(start.vx, start.vy)
      fleets:add("mote", { position = position, velocity = velocity, radius = start.radius, touches = 0 })
    end
  end
end

return {
  size = { 1024, 1024 },
  wrap = true,
  start = "5000",
  coins = { ["1000"] = scatter(1000), ["5000"] = scatter(5000), ["10000"] = scatter(10000) },
}
