"""Predicts whole frames on the board, Python's time included. docs/profile.md has the method."""
