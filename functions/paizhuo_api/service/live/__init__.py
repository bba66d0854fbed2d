"""Live play: the ticket that opens a socket, and the sockets that each player has open."""
