return {
  extends = "asteroids",
  title = "Asteroids with a triple shot",
  description = "Every shot is a fan of three.",
}
