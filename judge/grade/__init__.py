"""Ruling on what programs did."""
