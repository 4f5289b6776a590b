-- Bots play whole games of Caverns: `flyers test tests/bench/caverns`.
return { extends = "caverns" }
