-- A new guard that is only numbers and a shape. It has a sentry's mind, and splits no further.
return {
  extends = "sentry",
  pieces = 0,
  shape = shape { { 11, 0 }, { -8, 8 }, { -3, 0 }, { -8, -8 } },
  radius = 9,
  max_health = 20,
  speed = 190,
  bolts = 1,
  shot_damage = 5,
  points = 25,
  repair_chance = 0.1,
}
