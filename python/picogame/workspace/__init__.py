"""A game's folder: starting one, and putting it on a board."""
