return {
  extends = "asteroids",
  title = "Asteroids with a black hole",
  description = "A well that bends shots and swallows rocks.",
}
