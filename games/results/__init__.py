"""What finished episodes add up to: statements, champions and the hall of fame."""
