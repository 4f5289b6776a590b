-- Bots play whole games of Asteroids: `flyers test tests/bench/curves/asteroids`.
return { extends = "asteroids" }
