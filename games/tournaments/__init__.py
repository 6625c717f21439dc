"""Knockout tournaments: their shape, their bracket as it stands, and what the audience sees of them."""
