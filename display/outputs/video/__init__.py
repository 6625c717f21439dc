"""The board as video: the live renderer, drawn frame by frame into a file."""
