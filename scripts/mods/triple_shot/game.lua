return { extends = "asteroids", title = "Asteroids with a triple shot" }
