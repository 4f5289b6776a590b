return {
  extends = "asteroids",
  title = "Asteroids with a boss",
  description = "A mothership worth 5,000 points.",
}
