"""A show’s seasons, and its people’s records."""
