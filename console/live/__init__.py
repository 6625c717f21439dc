"""The show on air: the console, the host's tablet, the phones and the screens."""
