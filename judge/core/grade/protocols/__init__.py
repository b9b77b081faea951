"""The ways to run a program on a case. Each is a module with a `run_case`."""
