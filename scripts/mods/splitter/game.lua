return {
  extends = "caverns",
  title = "Caverns with splitting sentries",
  description = "A fallen sentry splits into two small, quick ones.",
}
