"""The cases of a recipe: `generation.py` makes them anew, and `missing.py` as they were."""
