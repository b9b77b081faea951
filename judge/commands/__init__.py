"""One file for each command: its arguments, its wiring and its exit status."""
