"""The show editor."""
