"""One file for each command: it reads the arguments, calls the layers below, and prints."""
