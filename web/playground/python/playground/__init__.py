"""What the playground adds to the player's Python."""
