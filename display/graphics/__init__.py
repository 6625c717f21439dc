"""The show's own graphics on the board."""
