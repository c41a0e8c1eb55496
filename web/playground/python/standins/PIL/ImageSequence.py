"""Never used, as Image.open() refuses animations."""
