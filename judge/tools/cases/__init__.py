"""`add`, `generate` and `audit`: making cases and checking them."""
