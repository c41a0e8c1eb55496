"""What stock firmware has, as one JSON file for each interpreter."""
