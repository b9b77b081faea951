"""Marking a class: what each student handed in, and what it earns."""
