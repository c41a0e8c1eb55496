"""A game's source files as its assets. Nothing here loads the converter before it is needed."""
