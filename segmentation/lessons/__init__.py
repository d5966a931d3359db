"""Teaching material that is built on the methods."""
