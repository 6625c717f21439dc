"""The show's own graphics: sponsors, lower thirds, QR codes and credits."""
