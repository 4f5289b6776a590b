-- The same work, with the host's own function as the handler.
return { extends = "mote", move = space.drift }
