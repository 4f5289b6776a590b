return {
  extends = "asteroids",
  title = "Asteroids with a comet",
  description = "A comet worth 500 points.",
}
