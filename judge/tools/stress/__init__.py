"""`stress` and `mutate`: searching for the cases that are missing."""
