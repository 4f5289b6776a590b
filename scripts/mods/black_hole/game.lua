return { extends = "asteroids", title = "Asteroids with a black hole" }
