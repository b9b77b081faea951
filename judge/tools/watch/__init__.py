"""`run --watch`: judging again whenever a file changes."""
