"""What the pages can do to the server's own computer: open or move the board, and let others connect."""
