"""Our own layout: finding problems and cases, and storing new ones."""
