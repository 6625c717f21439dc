"""A show's settings, and the checks on them."""
