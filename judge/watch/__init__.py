"""Judging again whenever a file changes."""
