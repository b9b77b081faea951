"""Searching for the cases that are missing: stress testing, shrinking and mutation."""
