"""Searches for the cases that are missing."""
