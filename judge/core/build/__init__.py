"""Turning sources in C++ and Python into programs, and reading their errors and crashes."""
