"""What the rules make of one puzzle: checks, hints and explanations."""
