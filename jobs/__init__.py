"""Slow work, done in another process so that no screen waits for it."""
