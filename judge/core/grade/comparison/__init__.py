"""The built-in checker, which compares an output with its answer."""
