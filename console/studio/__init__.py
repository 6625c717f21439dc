"""The Studio page: backups, cues for other desks and the pre-show check."""
