"""The programme around the game: its run of show, its clock and its estimates."""
