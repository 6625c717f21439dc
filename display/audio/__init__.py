"""Making, mixing and playing the sounds."""
