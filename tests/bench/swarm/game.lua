-- Bots play whole games of Swarm: `flyers test tests/bench/swarm`.
return { extends = "swarm" }
