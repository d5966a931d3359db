"""One file for each method: its steps and its result."""
