local Threat = require "lib.threat"

test("engagement is a level, not a sum", function(t)
  local threat = Threat.new()
  threat:engage("a", 30)
  threat:engage("a", 20)
  threat:tick(60)
  t:equal({ threat:value("a"), threat:value("stranger") }, { 20, 0 })
end)

test("damage adds up and decays by 5% a second, however the time is cut up", function(t)
  local coarse, fine = Threat.new(), Threat.new()
  for _, threat in ipairs { coarse, fine } do
    threat:damage("a", 60)
    threat:damage("a", 40)
  end
  coarse:tick(2)
  for _ = 1, 120 do
    fine:tick(1 / 60)
  end
  t:near(coarse:value("a"), 90.25)
  t:near(fine:value("a"), 90.25)
  coarse:damage("a", 9.75)
  coarse:tick(1)
  t:near(coarse:value("a"), 95)
end)

test("a value is the greater of engagement and damage", function(t)
  local threat = Threat.new()
  threat:engage("a", 50)
  threat:damage("a", 30)
  t:near(threat:value("a"), 50)
  threat:damage("a", 30)
  t:near(threat:value("a"), 60)
end)

test("the top changes only when another reaches 110% of it", function(t)
  local threat = Threat.new()
  threat:engage("a", 100)
  threat:engage("b", 109.99)
  threat:tick(1)
  t:equal(threat:top(), "a")
  threat:engage("b", 110)
  t:equal(threat:top(), "b")
end)

test("tick is true once for each change of the top, and not for one that was undone", function(t)
  local threat = Threat.new()
  t:equal(threat:tick(1), false)
  threat:engage("a", 10)
  t:equal({ threat:tick(1), threat:tick(1) }, { true, false })
  threat:engage("b", 99)
  threat:forget("b")
  t:equal(threat:tick(1), false)
  threat:forget("a")
  t:equal({ threat:tick(1), threat:top() }, { true })
end)

test("decay alone hands the top from 100 damage to 109 engagement after 0.18 s", function(t)
  local threat, cycles = Threat.new(), 1
  threat:damage("a", 100)
  threat:engage("b", 109)
  threat:tick(0)
  while not threat:tick(0.01) and cycles < 100 do
    cycles = cycles + 1
  end
  t:equal({ cycles, threat:top() }, { 18, "b" })
end)

test("when the top is forgotten the greatest of the rest takes over, and the earliest wins a tie", function(t)
  local threat = Threat.new()
  threat:engage("a", 100)
  threat:engage("z", 40)
  threat:engage("b", 40)
  threat:forget("nobody")
  threat:forget("a")
  t:equal({ threat:top(), threat:value("a") }, { "z", 0 })
  threat:engage("z", 0)
  threat:engage("b", 0)
  t:equal(threat:top(), nil)
end)

test("an entity broadcasts its figure every 2 s, and none while unconscious", function(t)
  local entity, heard = { engagement = 40 }, {}
  for cycle = 1, 300 do
    entity.unconscious = cycle > 200
    local level = Threat.broadcast(entity, 1 / 60)
    heard[#heard + 1] = level and { cycle, level }
  end
  t:equal(heard, { { 1, 40 }, { 121, 40 }, { 241, 0 } })
end)

test("bad arguments to a threat table are named, and change nothing", function(t)
  local threat = Threat.new()
  for _, case in ipairs {
    { "amount must be a number, 0 or more, got -5", "damage", "a", -5 },
    { "amount must be a number", "damage", "a", 0 / 0 },
    { 'value must be a number, 0 or more, got "9"', "engage", "a", "9" },
    { "value must be a number", "engage", "a", math.huge },
    { "who must be", "engage", nil, 1 },
    { "dt must be a number, 0 or more, got -1", "tick", -1 },
  } do
    t:fails(function()
      threat[case[2]](threat, case[3], case[4])
    end, case[1])
  end
  t:equal(threat.entries, {})
end)
