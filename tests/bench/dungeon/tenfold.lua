-- The same, with ten times the area and ten times the rooms.
return { extends = "usual", plan = { width = 203, height = 177, rooms = 100 } }
