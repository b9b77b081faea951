"""Building and running programs. Nothing here knows of answers."""
