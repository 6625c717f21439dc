"""The judge's page: the log and the fingerprints of the episode on air, with nothing to press."""
