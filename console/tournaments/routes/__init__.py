"""The tournaments’ routes."""
