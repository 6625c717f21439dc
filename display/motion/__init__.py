"""How pieces get from one shot to the next."""
