return {
  extends = "clock",
  title = "Game Clock with move times",
  description = "Each clock shows how long its player's last moves took.",
}
