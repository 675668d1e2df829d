"""A site of plain files: the page, and puzzles with their hints. Its scripts are in static/site."""
