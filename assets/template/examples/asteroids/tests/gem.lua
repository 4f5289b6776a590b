test("a ship that touches the gem scores, and a new gem appears", function(t)
  local keeper = t:add("score_keeper")
  local gem = t:add("gem", { position = vec(300, 300) })
  t:add("ship", { position = vec(300, 300) })

  t:step(3)

  t:equal(keeper.score, gem.points)
  t:ok(t:one("gem") ~= gem, "the gem is a new one")
end)
