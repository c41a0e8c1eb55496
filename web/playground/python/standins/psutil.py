"""`deploy` imports this to look for drives, which it never does in the browser."""
