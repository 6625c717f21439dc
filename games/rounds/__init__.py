"""The kinds of round. `base` says what a kind provides, and `registry` lists them."""
