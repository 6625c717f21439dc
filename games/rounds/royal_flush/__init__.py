"""The bonus round: find a royal flush before STOP or the last pick."""
