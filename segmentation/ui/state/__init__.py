"""A visitor's experiments, the store that keeps them, and links to them."""
