test("the key drops a decoy, and then must wait", function(t)
  t:add("ship")
  for _, expected in ipairs { 1, 0, 0, 1 } do
    t:press("decoy")
    t:step()
    t:equal(t:count("decoy"), expected)
    t:seconds(4.5)
  end
end)

test("a red boid leaves the ship for the decoy", function(t)
  local ship = t:add("ship", { position = vec(300, 400) })
  local decoy = t:add("decoy", { position = vec(500, 250) })
  local boid = t:add("boid", { position = vec(500, 400), velocity = vec(-200, 0) })
  boid.rage, boid.prey = 3, ship
  t:seconds(2.5)
  t:equal(ship.shield, ship.max_shield)
  t:ok(space.distance(boid.position, decoy.position) < 120)
end)
