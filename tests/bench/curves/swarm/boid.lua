-- Nobody watches these games, and drawing the flock takes a good part of their time.
return { extends = "boid", draw = function() end }
