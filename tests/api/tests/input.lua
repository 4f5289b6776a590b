test("a tap is pressed and down for one cycle, and then released", function(t)
  local function flags()
    t:step()
    return { input.pressed("fire"), input.down("fire"), input.released("fire") }
  end
  t:press("fire")
  t:equal({ flags(), flags(), flags() }, { { true, true, false }, { false, false, true }, { false, false, false } })
end)

test("later flyers miss a consumed press", function(t)
  local function consume(self)
    self.got = input.consume("fire")
  end
  local first, second = t:add("puppet", { on_tick = consume }), t:add("puppet", { on_tick = consume })
  t:press("fire")
  t:step()
  t:equal({ first.got, second.got, input.pressed("fire") }, { true, false, false })
end)

test("times are whole milliseconds, and a press keeps its own", function(t)
  t:equal(input.pressed_at("fire"), nil)
  t:step(59)
  t:stall(500)
  t:press("fire", 7)
  t:step(4)
  t:equal({ input.now(), input.pressed_at("fire") }, { 1550, 1493 })
end)

test("typed text lasts one cycle", function(t)
  t:type("é!")
  t:step()
  t:equal(input.typed(), "é!")
  t:step()
  t:equal(input.typed(), "")
end)

test("the store keeps copies", function(t)
  local kept = { 1, at = vec(1, 2), [2.5] = "\255" }
  store.set("k", kept)
  kept.at.x = 9
  store.get("k")[1] = 9
  t:equal(store.get("k"), { 1, at = vec(1, 2), [2.5] = "\255" })
  store.set("k", nil)
  t:equal(store.get("k"), nil)
end)

test("sounds become cues", function(t)
  t:add("puppet", {
    on_tick = function()
      sound.play("shot")
      sound.sustain("thrust", vec(0, 0))
    end,
  })
  t:step()
  t:equal(t:sounds(), { "shot", "thrust" })
end)
