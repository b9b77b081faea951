"""`new`, `list` and `play`: starting problems, listing them and trying them by hand."""
