-- Bots play matches on the Clock: `flyers test tests/bench/clock`.
return { extends = "clock" }
