-- Bots play whole games of Caverns: `flyers test tests/bench/curves/caverns`.
return { extends = "caverns" }
