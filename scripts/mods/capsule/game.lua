return {
  extends = "invaders",
  title = "Invaders with capsules",
  description = "Every tenth kill drops a capsule. Catch it for 8 s of three shots at once.",
}
