"""Marker files for editing programs."""
