"""Reads a game's code, and finds what the Python of its board lacks."""
