"""C++. `language.py` is the place to start reading."""
