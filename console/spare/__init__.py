"""The hot spare: the main server's side, and the computer that stands by."""
