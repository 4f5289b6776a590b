return {
  extends = "swarm",
  title = "Swarm with a decoy",
  description = "E drops a decoy, which draws the red boids off you.",
  keys = { decoy = { "e", "pad_west" } },
  labels = { decoy = "Drop a decoy" },
}
