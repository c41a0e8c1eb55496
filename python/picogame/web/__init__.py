"""Games in a browser. `session`, `window` and `recall` run there, and the rest makes the page."""
