return {
  extends = "asteroids",
  title = "Asteroids with shields",
  description = "A green pick-up gives 8 s of safety.",
}
