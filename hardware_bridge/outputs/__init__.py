"""Shows frames on time: on a serial board, on lamps on the network, or in a terminal."""
