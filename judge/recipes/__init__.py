"""Making the cases of a recipe: anew with `generate.py`, or as they were with `missing.py`."""
