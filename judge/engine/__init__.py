"""From source to binary, to measured run, to verdict."""
