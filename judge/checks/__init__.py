"""Checks of the test data itself, and of a file that is about to be submitted."""
