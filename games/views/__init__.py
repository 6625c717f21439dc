"""What each role is sent."""
