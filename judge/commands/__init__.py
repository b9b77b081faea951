"""One file for each command: its arguments, and the wiring from engine to report."""
