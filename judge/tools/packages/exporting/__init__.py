"""Writing an ICPC package in the legacy format. `exporter.py` is the place to start reading."""
