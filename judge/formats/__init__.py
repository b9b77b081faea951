"""Reading the files that people and other tools write. Nothing here runs a program."""
