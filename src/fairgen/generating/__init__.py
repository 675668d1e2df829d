"""From settings to results: seeds, the budget and the fallback, with a module for each method."""
