"""Reading, listing and creating files. Nothing here knows what they are for."""
