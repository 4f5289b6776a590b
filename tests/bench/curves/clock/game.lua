-- Bots play matches on the Clock: `flyers test tests/bench/curves/clock`.
return { extends = "clock" }
