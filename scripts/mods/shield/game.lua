return { extends = "asteroids", title = "Asteroids with shields" }
