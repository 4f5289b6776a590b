local Art = {
  motto = "as it came",
}

return Art
