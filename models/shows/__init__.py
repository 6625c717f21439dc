"""Show files, themes and logos on the disk."""
