"""ICPC problem packages. `importer.py` is the place to start reading."""
