"""Python. `host.py` and `draws.py` run in a helper's process, and never import the judge."""
