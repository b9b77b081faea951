"""A folder for each job beside judging, with its commands, its logic and its printing."""
