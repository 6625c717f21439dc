"""The edit suite: replay, timecode, markers and video."""
