-- Bots play whole games of Invaders: `flyers test tests/bench/curves/invaders`.
return { extends = "invaders" }
