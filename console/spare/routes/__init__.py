"""The routes of a main server, and of a computer that stands by."""
