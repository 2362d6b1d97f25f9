"""Cards, deals, positions, moves and their notation. Pure: no I/O, no clock."""
