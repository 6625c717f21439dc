"""A show's odds and budget."""
