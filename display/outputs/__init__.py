"""Where the picture goes: a window, or a video file."""
