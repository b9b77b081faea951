"""`mark`: what each student of a class handed in, and what it earns."""
