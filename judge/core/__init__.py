"""All that `make judge` needs. Nothing here imports from tools/."""
