"""Reading a sign-up list, and adding its people to the roster."""
