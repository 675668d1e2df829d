"""Puzzles as bytes and files: records, IDs and packs, and reading and writing any format."""
