-- Bots play whole games of Swarm: `flyers test tests/bench/curves/swarm`.
return { extends = "swarm" }
