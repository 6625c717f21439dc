"""Preparing the show's own graphics, and putting them on the board."""
