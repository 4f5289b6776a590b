return { extends = "asteroids", title = "Asteroids with a boss" }
