"""One folder for each method, listed in `registry`; and what the methods share."""
