"""Running programs under limits. Nothing here knows of answers."""
