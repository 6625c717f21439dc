"""Tournaments in the records."""
