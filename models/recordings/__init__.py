"""An episode as it was recorded: its moments, their times and their timecode."""
