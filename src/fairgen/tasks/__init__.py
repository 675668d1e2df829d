"""A puzzle as a question in plain text, with its answer, its steps and a score for any reply."""
