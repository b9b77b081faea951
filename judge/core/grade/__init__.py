"""Ruling on what programs did. `judging.py` is the place to start reading."""
