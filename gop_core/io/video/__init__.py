"""Moving pictures: `clips` and `cameras` read them, and `save` writes them."""
